"""A member's choice to keep their avatar out of pictures."""

from sqlalchemy import Connection

from bot.service.casino import reads, writes
from bot.service.work import Caller, Work
from cogs.avatars import store
from db import members


@reads
def is_hidden(connection: Connection, guild_id: int, user_id: int) -> bool:
    member = members.find_member(connection, guild_id, user_id)
    return member is not None and store.is_hidden(connection, member.id)


@writes
def set_hidden(work: Work, caller: Caller, *, hidden: bool) -> None:
    account_id = work.member(caller.player).id
    if hidden:
        store.hide(work.connection, account_id, work.now)
    else:
        store.show(work.connection, account_id)
