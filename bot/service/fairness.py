"""What members may know of the shuffle: commitments, their phrase, and the proofs of retired shoes."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from blackjack.proof import write_proof
from blackjack.shuffle_audit import ShuffleAudit, audit_shoes
from blackjack.table.commands import AddPhrase
from blackjack.view import FairView
from bot.runtime.language import lazy, say
from bot.runtime.worker import Worker
from bot.service.casino import Casino, reads
from bot.service.errors import Rejected
from bot.service.work import Caller
from db import members, proofs, tables
from db.proofs import DealtShoe
from db.tables import StoredTable

AUDITED_ROUNDS = 2000
# A thread of its own, so that no hint waits behind an audit.
_AUDITOR = Worker("auditor")
_PROOF_GONE = lazy("That round is too old to be kept, so its proof is gone.")


@dataclass(frozen=True)
class PlaceShoes:
    """The shoes of a channel, or of a member's solo table."""

    private: bool
    fair: FairView
    # The open table, if the caller sits at it.
    seated_at: int | None
    # What the caller has added to the next cut.
    phrase: str | None
    proofs: list[dict[str, Any]]


@dataclass(frozen=True)
class RoundProofs:
    proofs: list[dict[str, Any]]
    ends_in_live_shoe: bool


@reads
def shoes_here(connection: Connection, caller: Caller) -> list[PlaceShoes]:
    """The channel's shoes, then those of the caller's solo table. A place that never had any is left out."""
    guild_id, user_id = caller.guild_id, caller.player.id

    def open_tables(**where: Any) -> list[StoredTable]:
        ids = tables.open_ids(connection, guild_id, **where)
        return [stored for id_ in ids if (stored := tables.load(connection, id_))]

    def at(place: str, candidates: list[StoredTable], *, private: bool) -> PlaceShoes | None:
        seated = next((stored for stored in candidates if stored.table.find_seat(user_id)), None)
        stored = seated or next(iter(candidates), None)
        shoes = stored.table.shoes if stored else tables.find_next_shoes(connection, guild_id, place)
        if shoes is None:
            return None
        return PlaceShoes(
            private=private,
            fair=shoes.view(),
            seated_at=seated.id if seated else None,
            phrase=shoes.phrases.get(user_id),
            proofs=_proofs(proofs.last_retired(connection, guild_id, stored.place if stored else place)),
        )

    # By channel and not by place, because a feature's table has a place of its own.
    public = open_tables(channel_id=caller.channel_id)
    found = [at(tables.channel_place(caller.channel_id), public, private=False)]
    if own := _solo_place(connection, caller):
        found.append(at(own, open_tables(place=own), private=True))
    return [place for place in found if place]


async def add_phrase(casino: Casino, caller: Caller, phrase: str, table_id: int | None = None) -> None:
    """Add to the next cut of a table, or of the one that the caller sits at. A blank takes it back."""
    if table_id is None:
        table_id = next(filter(None, (place.seated_at for place in await shoes_here(casino, caller))), None)
    if table_id is None:
        raise Rejected(
            say(
                "Only a seated player can add a phrase. Run `/blackjack start` without a bet, then add yours."
            )
        )
    # PostgreSQL cannot store a NUL, nor UTF-8 half a surrogate pair.
    text = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in phrase)
    order = AddPhrase(caller.player, text.strip())
    await casino.transact(
        caller.guild_id, lambda work: work.run(work.table(table_id), order, cause=caller.cause)
    )


@reads
def round_proofs(connection: Connection, caller: Caller, table_id: int, number: int) -> RoundProofs:
    dealt = proofs.of_round(connection, caller.guild_id, table_id, number)
    if not dealt:
        if proofs.has_round(connection, caller.guild_id, table_id, number):
            raise Rejected(
                say(
                    "That round's shoe is still live. "
                    "Ask again once its cut card is out or its table has closed."
                )
            )
        if proofs.any_dropped(connection, caller.guild_id):
            raise Rejected(_PROOF_GONE())
        raise Rejected(say("I have no finished round like that here. Pick one from `/history`."))
    place, last, _ = dealt[-1]
    if place.startswith("solo:") and place != _solo_place(connection, caller):
        raise Rejected(say("That round was played at a solo table, so only its player can fetch the proof."))
    first = dealt[0].retired.shoe
    if first.first_round == number and first.cards_before:
        raise Rejected(_PROOF_GONE())
    return RoundProofs(_proofs(dealt), last.last_round == number and last.cards_after > 0)


rounds_dropped = reads(proofs.any_dropped)


async def audit(casino: Casino, guild_id: int) -> ShuffleAudit:
    dealt = await casino.read(lambda connection: proofs.recent(connection, guild_id, AUDITED_ROUNDS))
    return await _AUDITOR.run(audit_shoes, [(shoe.retired, shoe.records) for shoe in dealt])


def _solo_place(connection: Connection, caller: Caller) -> str | None:
    member = members.find_member(connection, caller.guild_id, caller.player.id)
    return tables.solo_place(member.id) if member else None


def _proofs(dealt: list[DealtShoe]) -> list[dict[str, Any]]:
    return [write_proof(shoe.retired, shoe.records) for shoe in dealt]
