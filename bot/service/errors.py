"""What the service can refuse, beyond the game's own refusals."""

from dataclasses import dataclass, field

from blackjack.errors import Refusal
from bot.runtime.language import say
from bot.text import countdown


@dataclass
class Rejected(Refusal):
    """A refusal that brings its wording: `raise Rejected(say("…"))`. Subclass it to catch or reuse one."""

    text: str
    # The label, route and arguments of the next step, where that is not Play.
    button: tuple[str, ...] = field(default=(), kw_only=True)


class NeedsServer(Rejected):
    def __init__(self) -> None:
        super().__init__(say("That needs a server that has added me. Here you play on your own, against me."))


class NoMemberDealers(Rejected):
    def __init__(self) -> None:
        super().__init__(say("In this server only the bot deals. Leave out `dealer`."))


class BeingErased(Rejected):
    def __init__(self) -> None:
        super().__init__(
            say("Your data is being deleted, as you asked. You can play again once that's done.")
        )


class OnBreak(Rejected):
    def __init__(self, until: int) -> None:
        super().__init__(say("You're on a break, which ends {when}.", when=countdown(until)))


class ButtonOutdated(Rejected):
    def __init__(self) -> None:
        super().__init__(say("That button no longer works. Run the command again."))
