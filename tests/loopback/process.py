"""Real processes of the bot and of its command line."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from bot.settings import Settings

_REDIRECT = Path(__file__).with_name("redirect.py")
_ROOT = Path(__file__).parents[2]


def environment(settings):
    """This tree's code, and none of the developer's own settings."""
    inherited = {key: value for key, value in os.environ.items() if key.lower() not in Settings.model_fields}
    return inherited | {"PYTHONPATH": str(_ROOT)} | {key: str(value) for key, value in settings.items()}


class BotProcess:
    def __init__(self, number, log_path):
        self.number, self._log_path = number, log_path
        self._process = None

    async def start(self, folder, urls, arguments, settings, stdin=asyncio.subprocess.DEVNULL):
        with self._log_path.open("wb") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", _REDIRECT, *urls, *arguments),
                cwd=folder,
                env=environment(settings),
                stdin=stdin,
                # Away from the developer's terminal, which is where a hidden prompt would read.
                start_new_session=stdin != asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    @property
    def pid(self):
        return self._process.pid

    @property
    def status(self):
        """The exit status, or None while it runs."""
        return self._process.returncode

    @property
    def log(self):
        """All that it has written, to either stream."""
        return self._log_path.read_text()

    async def wait(self):
        return await asyncio.wait_for(self._process.wait(), 120)

    async def stop(self, number=signal.SIGTERM):
        if self.status is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
        return await self.wait()

    async def kill(self):
        if self._process:
            await self.stop(signal.SIGKILL)


async def holecard(folder, *arguments, **settings):
    """Run a command that needs no Discord, and give its exit status and output."""
    assert arguments[0] not in ("run", "setup", "doctor"), (
        "only `Discord.spawn` keeps it from the real Discord"
    )
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli import app; app()", *arguments),
        cwd=folder,
        env=environment(settings),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode()
