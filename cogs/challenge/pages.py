"""The challenge's messages: a question, its explanation, the result, and the result to share."""

from datetime import UTC, datetime

from discord import ButtonStyle, ui

from blackjack.challenge import Question
from blackjack.chips import CHIP
from blackjack.moves import PLAYS, Move
from blackjack.rules import RuleSet
from cogs.guide.reasons import why, why_not
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.text import bold, cards, countdown, counted, signed
from db.challenges import DayBoard, Entry
from db.members import DAY

_BET = 100
_MOVES = {
    Move.HIT: "Hit takes a card",
    Move.STAND: "Stand stops",
    Move.DOUBLE: "Double is twice the bet and one last card",
    Move.SPLIT: "Split makes two hands",
    Move.SURRENDER: "Surrender gives up half the bet",
}


def question_page(entry: Entry) -> Layout:
    attempt = entry.attempt
    index = len(attempt.answers)
    question = attempt.challenge.questions[index]
    primer = ". ".join(words for move, words in _MOVES.items() if move in question.advice.ev)
    return Layout(
        _heading(entry, index),
        _hands(question),
        _moves(entry, index),
        "" if index else f"-# Get nearer to 21 than the dealer, without going over. {primer}.",
        f"-# {_rules(attempt.challenge.rules)}",
    )


def explanation_page(entry: Entry, index: int) -> Layout:
    attempt = entry.attempt
    question, given = attempt.challenge.questions[index], attempt.answers[index]
    best, ev = question.advice.best, question.advice.ev
    verdict = f"✅ Yes, **{best}**." if given is best else f"❌ The right move is **{best}**."
    worth = [
        f"> {move.title()} **{signed(round(ev[move] * _BET * 10) * CHIP // 10)}**"
        for move in question.advice.ranked
    ]
    onward = "See your result" if attempt.finished else "Next"
    return Layout(
        _heading(entry, index),
        _hands(question),
        # Still in place, so that the second tap of a double tap lands on nothing.
        _moves(entry, index),
        "\n".join([verdict, reason(question, given), *worth, f"-# Average result of a bet of {_BET}."]),
        row(button(onward, "quiz-next", entry.day, style=ButtonStyle.primary)),
    )


def reason(question: Question, given: Move) -> str:
    """Why the right move is right, and why not the member's own or else the next best."""
    advice = question.advice
    other = advice.ranked[1] if given is advice.best else given
    return f"{why(question.hand, advice)} {why_not(other, advice)}".strip()


def result_page(entry: Entry, board: DayBoard, now: float, *, alone: bool) -> Layout:
    shared, next_at = entry.attempt.shared, (entry.day + 1) * DAY
    total = len(entry.attempt.answers)
    places = [f"`#{place.rank}` {bold(place.name)} · {place.score}/{total}" for place in board.places]
    ranking = ["**The day's board**", *places, f"You're **#{board.own_rank:,}** of {board.finishers:,}."]
    share = button(
        "Shared" if shared else "Share",
        "quiz-share",
        entry.day,
        style=ButtonStyle.success,
        enabled=not shared,
    )
    return Layout(
        f"{_title(entry)}\n{_squares(entry)}\n{_score(entry)}",
        ui.Separator(),
        "" if alone else "\n".join(ranking),
        row(share, *([button("Take today's", "quiz")] if now >= next_at else [])),
        f"-# The next ten come {countdown(next_at)}." if now < next_at else "",
    )


def shared_page(entry: Entry, name: str) -> Layout:
    return Layout(
        f"{_title(entry)}\n{_squares(entry)}\n{bold(name)} · {_score(entry)}",
        row(button("Take the challenge", "quiz", style=ButtonStyle.primary)),
    )


def _title(entry: Entry) -> str:
    date = datetime.fromtimestamp(entry.day * DAY, UTC)
    return f"### Daily challenge · {date.day} {date:%b}"


def _heading(entry: Entry, index: int) -> str:
    total = len(entry.attempt.challenge.questions)
    return f"{_title(entry)}\n{_squares(entry)}\n-# Hand {index + 1} of {total} · no chips at stake"


def _squares(entry: Entry) -> str:
    marks = "".join("🟩" if right else "🟥" for right in entry.attempt.marks)
    return marks.ljust(len(entry.attempt.challenge.questions), "⬜")


def _score(entry: Entry) -> str:
    attempt = entry.attempt
    return f"**{attempt.score}/{len(attempt.answers)}** · 🔥 {counted(entry.streak, 'day')} in a row"


def _hands(question: Question) -> str:
    hand = question.hand
    return (
        f"**Dealer** {cards([question.up_card])} `??`\n"
        f"**You** {cards(hand.cards)} {'soft' if hand.soft else 'hard'} **{hand.total}**"
    )


def _moves(entry: Entry, index: int) -> Item:
    advice, answers = entry.attempt.challenge.questions[index].advice, entry.attempt.answers
    answered = index < len(answers)
    styles = {answers[index]: ButtonStyle.danger, advice.best: ButtonStyle.success} if answered else {}
    return row(
        *(
            button(
                move.title(),
                "quiz-move",
                entry.day,
                index,
                move,
                style=styles.get(move, ButtonStyle.secondary),
                enabled=not answered,
            )
            for move in PLAYS
            if move in advice.ev
        )
    )


def _rules(rules: RuleSet) -> str:
    """Those that close calls turn on."""
    return (
        f"{counted(rules.decks, 'deck')} · dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17 "
        f"and has no blackjack · {'double' if rules.double_after_split else 'no double'} after a split"
    )
