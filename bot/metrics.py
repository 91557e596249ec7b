"""What the bot counts about itself."""

from http import HTTPStatus

import aiohttp
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.reply_seconds = Histogram(
            "holecard_reply_seconds",
            "From an interaction's arrival to Discord accepting its first response.",
            buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3),
            registry=self.registry,
        )
        self.open_tables = Gauge("holecard_open_tables", "Open tables.", registry=self.registry)
        self.errors = Counter("holecard_errors", "Failures, by kind.", ["kind"], registry=self.registry)
        # A series that is born at 1 hides its first failure from `rate()`.
        for kind in ("bug", "discord", "storage"):
            self.errors.labels(kind)
        self.rate_limits = Counter(
            "holecard_discord_rate_limits", "Answers of 429 from Discord.", registry=self.registry
        )
        ProcessCollector(registry=self.registry)

    async def count_rate_limit(self, _: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        """Below discord.py, which retries a 429 in silence, and in two separate places."""
        if ended.response.status == HTTPStatus.TOO_MANY_REQUESTS:
            self.rate_limits.inc()
