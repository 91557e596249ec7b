"""What admins read of an import."""

from bot.runtime.language import digits, lazy, say, say_count
from bot.text import chips, number
from cogs.imports.files import excerpt
from cogs.imports.fit import Misfit
from cogs.imports.plan import Plan, Skip
from cogs.imports.store import Imported, Undone
from db.guilds import HouseSettings

_TOO_LARGE = lazy("These balances are too large for this server's prices: a quarter have {chips} or more.")
_TOO_SMALL = lazy("These balances are too small for this server's prices: most have {chips} or less.")
_RESCALE = lazy("**Rescale and import** suits the server to them: {amounts}. Prices and limits follow.")


def imported_by(admin_id: int, done: Imported) -> str:
    return say("{admin} imported balances.", admin=f"<@{admin_id}>") + f"\n{import_figures(done)}"


def undone_by(admin_id: int, undone: Undone) -> str:
    return say("{admin} undid an import.", admin=f"<@{admin_id}>") + f"\n{undo_figures(undone)}"


def import_figures(done: Imported) -> str:
    changed = say("Bankrolls changed: {count}", count=_count(done.changed))
    figures = (
        f"{members(done.members)} · {chips(done.total)}\n-# {changed} · {details(done.new, done.staked)}"
    )
    if done.rescaled:
        return figures + "\n" + say("The server's new scale: {amounts}", amounts=amounts(done.rescaled))
    return figures


def misfit_sentence(misfit: Misfit) -> str:
    return (_TOO_LARGE if misfit.factor > 1 else _TOO_SMALL)(chips=chips(misfit.typical))


def misfit_warning(misfit: Misfit) -> str:
    offer = _RESCALE(amounts=amounts(misfit.settings)) if misfit.settings else ""
    return f"⚠️ {misfit_sentence(misfit)}\n{offer}".rstrip()


def amounts(settings: HouseSettings) -> str:
    start, daily = number(settings.starting_chips), number(settings.daily_chips)
    return say("{start} to start, {daily} a day", start=start, daily=daily)


def undo_figures(undone: Undone) -> str:
    """True both before the undo and after it."""
    lines = [
        say("Bankrolls back as they were: {count}", count=_count(undone.restored)),
        say("Unused new accounts removed: {count}", count=_count(undone.removed)),
    ]
    if undone.rescaled:
        lines.append(say("The server's scale back as it was: {amounts}", amounts=amounts(undone.rescaled)))
        lines.append("-# " + say("Starting chips, dailies and rewards that were paid since then stay."))
    if undone.played:
        active = say("Members active since the import: {count}", count=_count(undone.played))
        note = say(
            "Their wins and losses since then stand, on top of their old bankroll or the starting chips."
        )
        lines += [active, f"-# {note}"]
    if undone.short:
        lines.append(
            "⚠️ " + say("Lost, spent or in play, so not taken back: {chips}", chips=chips(undone.short))
        )
    return "\n".join(lines)


def details(new: int, staked: int) -> str:
    lines = [say("New accounts: {count}", count=_count(new))]
    if staked:
        lines.append(
            say_count(
                "{count} member has more in play than the file gives, and keeps it. That is counted above.",
                "{count} members have more in play than the file gives, and keep it. That is counted above.",
                staked,
            )
        )
    return "\n".join(lines)


def members(count: int) -> str:
    return say_count("{count} member", "{count} members", count)


def skipped_rows(plan: Plan) -> dict[Skip, list[tuple[str, str]]]:
    """By reason, each row's name and its member's cell, safe to show."""
    groups: dict[Skip, list[tuple[str, str]]] = {}
    for row, user, why in sorted(plan.skipped):
        # Translators: Of a spreadsheet. Keep it short.
        groups.setdefault(why, []).append((say("Row {number}", number=row), excerpt(user)))
    return groups


def skipped_report(plan: Plan) -> str:
    """A line is short, so that the most rows still fit an upload."""
    groups = skipped_rows(plan).items()
    return "\n\n".join("\n".join([why.sentence, *map(": ".join, rows)]) for why, rows in groups)


def _count(count: int) -> str:
    return digits(f"{count:,}")
