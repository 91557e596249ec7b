"""The one screen that shows a hand, asks for a move and explains the answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from discord import ui

from blackjack.moves import ANSWERS, Move
from blackjack.round import Round
from blackjack.rules import RuleSet
from blackjack.view import view_round
from bot.runtime.language import lazy, say, say_count
from bot.text import cards, signed
from cogs.coach.reasons import why, why_not
from cogs.coach.service import BET, Verdict
from cogs.coach.words import mistake_cost, move_word, primer
from cogs.kit.avatars import avatars_of
from cogs.kit.layout import DANGER, FELT, Item, Layout, button, picture, row
from cogs.kit.permissions import may_draw
from cogs.kit.reply import Reply
from cogs.kit.vocabulary import move_name
from cogs.picture import TABLE_FILE, describe_table
from cogs.picture.decor import Decor
from cogs.table.hands import round_lines
from cogs.table.painter import paint

_COSTS = {
    Move.HIT: lazy("Hitting costs **{number}** per 100 chips."),
    Move.STAND: lazy("Standing costs **{number}** per 100 chips."),
    Move.DOUBLE: lazy("Doubling costs **{number}** per 100 chips."),
    Move.SPLIT: lazy("Splitting costs **{number}** per 100 chips."),
    Move.SURRENDER: lazy("Surrendering costs **{number}** per 100 chips."),
    Move.INSURE: lazy("Insuring costs **{number}** per 100 chips."),
}


async def screen(
    reply: Reply,
    round_: Round,
    *,
    heading: str,
    verdict: Verdict | None,
    notes: Sequence[str] = (),
    moves: Sequence[Move],
    move_id: Callable[[Move], str],
    onward: Sequence[Item],
    first: bool,
) -> Layout:
    """It asks for one of `moves`, or with none offers `onward`. A `first` question says what moves do."""
    table, files = await _table(reply, round_)
    # The hand that was judged is no longer on show once the round has moved on.
    moved_on = bool(moves) or round_.revealed
    asking = _question(round_, moves, first=first) if moves else ()
    text = "\n".join([*notes, *asking])
    return Layout(
        heading,
        table,
        "\n".join(explanation(verdict, name_hand=moved_on)) if verdict else "",
        ui.Separator() if verdict and text else "",
        text,
        row(*([button(move_name(move), move_id(move)) for move in moves] or onward)),
        files=files,
        colour=DANGER if verdict and not verdict.right else FELT,
    )


def squares(marks: Iterable[bool], total: int) -> str:
    return "".join("🟩" if right else "🟥" for right in marks).ljust(total, "⬜")


def explanation(verdict: Verdict, *, name_hand: bool = False) -> Iterator[str]:
    """The right move, what a wrong one costs, why, and what every move is worth."""
    advice, move, hand = verdict.advice, verdict.move, verdict.hand
    best, *others = advice.ranked
    worth = {move: round(advice.ev[move] * BET) for move in advice.ranked}
    if name_hand and move not in ANSWERS:
        yield "-# " + say(
            "You had {cards} against {card}.", cards=cards(hand.cards), card=cards([verdict.up])
        )
    if move is best:
        yield "✅ " + say("Yes, **{move}**.", move=move_word(best))
        yield f"{why(hand, advice)} {why_not(others[0], advice) if others else ''}".strip()
    elif verdict.right:
        yield "✅ " + say("Yes, the chart says **{move}**.", move=move_word(move))
        yield say("With these exact cards, {move} is better still.", move=move_word(best))
    else:
        yield "❌ " + say("The right move is **{move}**.", move=move_word(best))
        yield _COSTS[move](number=mistake_cost(worth[best] - worth[move]))
        yield f"{why(hand, advice)} {why_not(move, advice)}".strip()
    if move not in ANSWERS:
        figures = " · ".join(f"{move_word(move)}\u00a0{signed(value)}" for move, value in worth.items())
        yield "-# " + say("Average result of a bet of 100: {results}", results=figures)


async def _table(reply: Reply, round_: Round) -> tuple[str | Item, dict[str, bytes]]:
    """In words, if the bot is busy or may not draw."""
    caller = reply.caller
    view = view_round(round_, 0, [caller.player], None)
    decor = Decor(avatars=avatars_of(caller.guild_id, [caller.player.id]))
    if await may_draw(reply) and (drawn := await paint(reply.bot.casino.backlog, view, decor)):
        return picture(TABLE_FILE, describe_table(view)), {TABLE_FILE: drawn}
    return "\n".join(round_lines(view, cards)), {}


def _question(round_: Round, moves: Sequence[Move], *, first: bool) -> Iterator[str]:
    if round_.offering_insurance:
        yield say("**Insurance?** It costs half your bet, and pays 2:1 if the dealer has blackjack.")
        return
    if first:
        yield f"-# {primer(moves)}"
    yield f"-# {_rules_line(round_.rules)}"
    yield "**" + say("What's your move?") + "**"


def _rules_line(rules: RuleSet) -> str:
    """The rules that decide close calls."""
    decks = say_count("{count} deck", "{count} decks", rules.decks)
    if rules.hit_soft_17:
        dealer = say("dealer hits soft 17 and has no blackjack")
    else:
        dealer = say("dealer stands on soft 17 and has no blackjack")
    double = say("double after a split") if rules.double_after_split else say("no double after a split")
    return f"{decks} · {dealer} · {double}"
