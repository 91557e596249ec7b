"""The bot without achievements and missions. With only their settings off, it would still keep count."""

from bot.cli import app
from bot.service import assembly

assembly.SERVICES = tuple(name for name in assembly.SERVICES if not name.startswith("bot.service.aims."))
app(["run"])
