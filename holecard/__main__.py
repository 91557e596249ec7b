"""`python -m holecard`. With no arguments it runs the bot, because a hosting panel may take none."""

import sys

from bot.cli import app

if __name__ == "__main__":
    app(sys.argv[1:] or ["run"], prog_name="python -m holecard")
