"""The `holecard` command. Each subcommand imports its heavy libraries itself, so that all start quickly."""

import typer

from bot.cli import books, coach, replay, run, verify

app = typer.Typer(
    help="Holecard, a Discord blackjack bot.",
    no_args_is_help=True,
    add_completion=False,
    # A rich traceback could print locals, and the token is one of them.
    pretty_exceptions_enable=False,
)

for command in (
    run.run,
    run.demo,
    replay.replay,
    verify.verify,
    verify.verify_page,
    books.audit,
    books.backup,
    books.copy_db,
    coach.advise,
    coach.edge,
    coach.simulate,
):
    app.command()(command)
