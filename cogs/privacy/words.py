"""What `/privacy` and a break say: of a server's data, or of a member's personal data."""

from typing import NamedTuple

from db.retention import PERSONAL_DAYS, SERVER_DAYS, TOMBSTONE_DAYS


class Words(NamedTuple):
    stored: str
    kept: str
    nothing: str
    locked_out: str
    exported: str
    delete: str
    what_goes: str
    deleted: str
    open_rounds: str


_STORED = f"""\
### Your data in this server
Once you play, I keep:
- your Discord id and display name
- your chips, and each movement of them
- your rounds, statistics and daily challenges
- when you last took `/daily` or the challenge, and when a break ends

I never read messages. Other members see your name, chips and results, and admins your ledger. \
A server's data is deleted {SERVER_DAYS} days after it removes me."""
_KEPT = (
    f"For {TOMBSTONE_DAYS} days I keep only a keyed hash of your id with four dates: the deletion, "
    "your last `/daily` and challenge, and the end of any break. So if you come back, "
    "a break still holds, and you get no starting chips until a new season begins."
)
IN_SERVER = Words(
    stored=_STORED,
    kept=_KEPT,
    nothing="I hold no account of yours in this server.",
    locked_out="You won't be able to bet or collect `/daily` in this server until {until}.",
    exported="Here is all that I hold about you in this server.",
    delete="Delete your data in this server?",
    what_goes=(
        "Your {chips}, statistics and places on the boards go for good. "
        "Your past rounds and ledger entries stay, linked to nobody."
    ),
    deleted="Your data in this server is deleted.",
    open_rounds=(
        "A waiting bet or buy-in comes back, a dealt hand is played out, "
        "and a running tournament is forfeited."
    ),
)

_STORED_PERSONAL = f"""\
### Your personal data
This is your play outside the servers that have added me. Once you play, I keep:
- your Discord id and display name
- your chips, and each movement of them
- your rounds, statistics and daily challenges
- when you last used a command, took `/daily` or the challenge, and when a break ends

I never read messages. No other member sees any of it. It is deleted {PERSONAL_DAYS} days after your last \
command. For your data in a server that has added me, run `/privacy` there."""
PERSONAL = Words(
    stored=_STORED_PERSONAL,
    kept=(
        f"For {TOMBSTONE_DAYS} days I keep only a keyed hash of your id with four dates: the deletion, "
        "your last `/daily` and challenge, and the end of any break. "
        "So if you come back, a break still holds."
    ),
    nothing="I hold no personal bankroll of yours.",
    locked_out=(
        "You won't be able to bet or collect `/daily` with your personal bankroll until {until}. "
        "Each server that has added me has a break of its own."
    ),
    exported="Here is all that I hold about your personal play.",
    delete="Delete your personal data?",
    what_goes="Your {chips}, statistics and rounds go for good. Your data in each server stays.",
    deleted="Your personal data is deleted.",
    open_rounds="A dealt hand is played out.",
)
