"""The table's whole message: picture, text and buttons. Each hand is in it once."""

from collections.abc import Sequence
from functools import partial

from blackjack.view import RoundView, Stage
from bot.runtime.language import say
from bot.runtime.signs import without_sign
from bot.service.public_table import PublicTable
from bot.text import cards
from cogs.kit import layout
from cogs.kit.layout import CLOSED, FELT, MAX_TEXT, Item, Layout
from cogs.picture import TABLE_FILE, describe_table
from cogs.picture.alt_text import describe_draw
from cogs.picture.decor import HOUSE, Decor
from cogs.table import crowd, words
from cogs.table.buttons import beat_rows, button_rows
from cogs.table.hands import WriteCards, round_lines
from cogs.table.hooks import headlines
from cogs.table.prompt import beat_line, prompt_lines, tell_line
from cogs.table.recap import recap_lines
from cogs.table.scores import score_lines


def table_message(
    table: PublicTable,
    picture: bytes | None,
    decor: Decor = HOUSE,
    write: WriteCards = cards,
    beat: RoundView | None = None,
    recap: Sequence[str | Item] = (),
) -> Layout:
    """With a `beat`, it shows only that, and nothing that would give the result away."""
    view, private = table.view, table.owner_id is not None
    round_ = beat or view.round
    heading = words.heading(view.terms, round_, private=private)
    lines = [beat_line(beat)] if beat else _lines(table, decor, pictured=picture is not None)
    if not (beat or recap):
        lines += recap_lines(view)
    if view.terms.commitment_line:
        lines.append(words.commitment_lines(view))
    text = "\n".join(filter(None, lines))

    shown: str | Item = ""
    if round_ and picture:
        shown = layout.picture(TABLE_FILE, describe_table(round_, decor))
    elif decor.next_dealer and picture:
        shown = layout.picture(TABLE_FILE, describe_draw(decor.next_dealer))
    elif round_:
        room = MAX_TEXT // 2 + max(MAX_TEXT // 2 - len(heading) - len(text), 0)
        shown = _hands(round_, decor, write, room)
        # The oldest news gives way first.
        while len(heading) + len(shown) + len(text) > MAX_TEXT:
            text = text.partition("\n")[2]
    return Layout(
        heading,
        shown,
        text,
        *recap,
        # Last, because a chat is anchored at its bottom: text that grows must not move the buttons.
        *(beat_rows(table) if beat else button_rows(table)),
        files={TABLE_FILE: picture} if picture else None,
        colour=CLOSED if view.stage is Stage.CLOSED and not beat else FELT,
    )


def gone_message() -> Layout:
    return Layout(say("This table has closed. Your rounds are in `/history`."))


def _lines(table: PublicTable, decor: Decor, *, pictured: bool) -> list[str]:
    view = table.view
    prompt = partial(prompt_lines, view, private=table.owner_id is not None, pictured=pictured)
    scores = "" if view.in_play else "\n".join(score_lines(view, decor, pictured=pictured))
    headed, news = headlines(table), list(words.news_lines(view))
    lines = [tell_line(view), scores, " ".join(headed), *news, *prompt(crowded=False)]
    if pictured and crowd.is_crowded(view, lines):
        return crowd.what_fits(view, scores, headed, [*news, *prompt(crowded=True)])
    return lines


def _hands(round_: RoundView, decor: Decor, write: WriteCards, room: int) -> str:
    """Seven seats of long split hands come near Discord's limit, and an emoji takes 30 characters."""
    # A phone's line has no room for the currency's sign.
    hands = without_sign("\n".join(round_lines(round_, write, decor)))
    if len(hands) > room:
        hands = without_sign("\n".join(round_lines(round_, cards, decor)))
    return hands if len(hands) <= room else hands.replace("` `", " ")[:room]
