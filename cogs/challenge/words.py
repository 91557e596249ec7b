"""The challenge's heading on the coach's screen, its result, and the result to share."""

from babel.dates import format_date
from discord import ButtonStyle, ui

from bot.runtime.language import digits, say, say_as, say_count, spoken
from bot.text import bold, chips, countdown
from cogs.challenge.store import DayBoard, Entry
from cogs.coach.screen import squares
from cogs.kit.layout import Layout, button, row
from db.days import date_of


def result_page(entry: Entry, board: DayBoard, next_at: int, now: float, *, alone: bool) -> Layout:
    shared, total = entry.attempt.shared, len(entry.attempt.answers)
    places = [f"`#{place.rank}` {bold(place.name)} · {place.score}/{total}" for place in board.places]
    own = say(
        "You're **#{rank}** of {total}.",
        rank=digits(f"{board.own_rank:,}"),
        total=digits(f"{board.finishers:,}"),
    )
    ranking = [say("**The day's board**"), *places, own]
    coming = say("The next ten come {countdown}.", countdown=countdown(next_at))
    forgiving = say("A streak forgives one day off.")
    share = button(
        say_as("button", "Shared") if shared else say_as("button", "Share"),
        "quiz-share",
        entry.day,
        style=ButtonStyle.success,
        enabled=not shared,
    )
    return Layout(
        f"{_title(entry)}\n{_squares(entry)}\n{_score(entry)}",
        say("You got {chips} for finishing.", chips=chips(paid)) if (paid := entry.attempt.reward) else "",
        ui.Separator(),
        "" if alone else "\n".join(ranking),
        row(share, *([button(say_as("button", "Take today's"), "quiz")] if now >= next_at else [])),
        f"-# {coming} {forgiving}" if now < next_at else "",
    )


def shared_page(entry: Entry, name: str) -> Layout:
    return Layout(
        f"{_title(entry)}\n{_squares(entry)}\n{bold(name)} · {_score(entry)}",
        row(button(say_as("button", "Take the challenge"), "quiz", style=ButtonStyle.primary)),
    )


def _title(entry: Entry) -> str:
    # Not a timestamp, which in a reader's own zone could name another day.
    date = date_of(entry.day)
    month = format_date(date, "MMM", spoken())
    return "### " + say("Daily challenge · {day} {month}", day=date.day, month=month)


def heading(entry: Entry, index: int) -> str:
    total = len(entry.attempt.challenge.questions)
    place = say("Hand {number} of {total} · no chips at stake", number=index + 1, total=total)
    return f"{_title(entry)}\n{_squares(entry)}\n-# {place}"


def _squares(entry: Entry) -> str:
    return squares(entry.attempt.marks, len(entry.attempt.challenge.questions))


def _score(entry: Entry) -> str:
    attempt = entry.attempt
    streak = say_count("{count}-day streak", "{count}-day streak", entry.streak)
    return f"**{attempt.score}/{len(attempt.answers)}** · 🔥 {streak}"
