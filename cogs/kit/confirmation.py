"""The question before something that cannot be undone."""

from discord import ButtonStyle

from bot.runtime.language import say
from cogs.kit.layout import DANGER, Item, Layout, button, row


def confirmation(
    question: str, consequences: str, label: str, route: str, *arguments: object, instead: Item | None = None
) -> Layout:
    """For a private message, which the member dismisses to say no. `instead` offers another way."""
    return Layout(
        f"### {question}\n{consequences}",
        row(button(label, route, *arguments, style=ButtonStyle.danger)),
        row(instead) if instead else "",
        "-# " + say("To leave things as they are, dismiss this message."),
        colour=DANGER,
    )
