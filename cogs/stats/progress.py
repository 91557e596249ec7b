"""The line of `/stats` on whether a member's play is getting better."""

from bot.service.trainer.progress import Progress


def progress_lines(progress: Progress | None) -> list[str]:
    if progress is None:
        return []
    rounds, lately, before = progress.rounds, progress.lately, progress.before
    if not lately + before:
        return [f"No mistake in the last {2 * rounds} rounds."]
    trend = "No clear change in mistakes."
    if progress.clear:
        trend = "📈 **Fewer mistakes.**" if lately < before else "📉 **More mistakes.**"
    return [f"{trend} {lately} of the last {rounds} rounds had one, against {before} of the {rounds} before."]
