"""How often a member, and a channel, may have something shared."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.runtime.language import say
from bot.service.errors import Rejected
from bot.service.work import Caller
from bot.text import countdown

WINDOW_SECONDS = 600
PER_MEMBER, PER_CHANNEL = 3, 6


class _Post(NamedTuple):
    counts_until: float
    caller: Caller


class FloodLimit:
    def __init__(self) -> None:
        # Oldest first.
        self._posts: list[_Post] = []

    @contextmanager
    def counting(self, caller: Caller, now: float) -> Iterator[None]:
        """A share counts from its click, so that many at once cannot all pass. One that fails does not."""
        self._posts = [post for post in self._posts if post.counts_until > now]
        own = [post for post in self._posts if post.caller.player.id == caller.player.id]
        here = [post for post in self._posts if post.caller.channel_id == caller.channel_id]
        full = [posts[0] for posts, most in ((own, PER_MEMBER), (here, PER_CHANNEL)) if len(posts) >= most]
        if full:
            when = countdown(max(post.counts_until for post in full))
            raise Rejected(say("That's enough sharing for now. Try again {when}.", when=when))
        self._posts.append(post := _Post(now + WINDOW_SECONDS, caller))
        try:
            yield
        except Exception:
            self._posts = [other for other in self._posts if other is not post]
            raise
