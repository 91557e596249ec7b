"""A ranking's first places, as a picture for any message."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from blackjack.seat import Player
from bot.runtime.language import say
from bot.runtime.signs import without_sign
from bot.runtime.worker import PLOTTER
from bot.text import MEDALS, bold
from cogs.kit.avatars import avatars_of
from cogs.kit.layout import Item, Picture
from cogs.picture.names import drawn_name, spoken_name
from cogs.picture.podium import STEPS, Step, draw_podium


class Medallist(NamedTuple):
    # From 1 to 3. Equal scores share a rank.
    rank: int
    player: Player
    score: str
    # The score in the picture, if that is to differ: its spellings, longest first.
    spellings: tuple[str, ...] = ()


async def podium(guild_id: int, medallists: Sequence[Medallist], *, pictures: bool) -> list[str | Item]:
    """Parts for a `Layout`. The text has only those for whom the picture has no room, or no letters."""
    if not (pictures and medallists):
        return [_lines(medallists)]
    shown = medallists[:STEPS]
    avatars = avatars_of(guild_id, (each.player.id for each in shown))
    steps = [
        Step(rank, drawn_name(player, ""), spellings or (without_sign(score),), avatars.get(player.id))
        for rank, player, score, spellings in shown
    ]
    named = [each for each, step in zip(shown, steps, strict=True) if step.name]
    nameless = say("Player")
    places = (_scored(f"{each.rank}. {spoken_name(each.player, nameless)}", each) + "." for each in shown)
    alt_text = " ".join([say("A podium."), *places])
    return [
        Picture("podium.webp", await PLOTTER.run(draw_podium, *steps), alt_text, _lines(named)),
        _lines(each for each in medallists if each not in named),
    ]


def _lines(medallists: Iterable[Medallist]) -> str:
    return "\n".join(_scored(f"{MEDALS[each.rank]} {bold(each.player.name)}", each) for each in medallists)


def _scored(name: str, medallist: Medallist) -> str:
    return f"{name} · {medallist.score}" if medallist.score else name
