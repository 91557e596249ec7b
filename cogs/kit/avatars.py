"""Members' avatars, for pictures. A feature fetches them."""

from collections.abc import Iterable

from bot.runtime.hooks import Hook


class AvatarHook(Hook[[int, int], bytes | None]):
    """A user's avatar in a server, as a small square PNG, if it is at hand. It never waits."""


def avatars_of(guild_id: int, user_ids: Iterable[int]) -> dict[int, bytes]:
    found = ((user_id, hook.call(guild_id, user_id)) for user_id in user_ids for hook in AvatarHook.all())
    return {user_id: avatar for user_id, avatar in found if avatar}
