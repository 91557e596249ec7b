"""Remembers what members sent and were shown, and holds the database to it."""

import json
import re
from collections import Counter, defaultdict

from sqlalchemy import select

from blackjack.record import Record
from blackjack.shoe import Chance
from blackjack.table.snapshot import read_table
from cogs.kit.reply import DEFER_AFTER_SECONDS
from cogs.missions.store import missions
from db import schema, sqlite_file
from db.audit import audit
from tests.loopback import TOKEN, Response

_SUITS = str.maketrans("♣♦♥♠", "CDHS")
_RANKS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}
# In place of a moment, which a table does not show between rounds.
_OVER = float("inf")
_SECRETS = re.compile(
    rf"{re.escape(TOKEN)}|interaction-token|[0-9a-f]{{64}}|\b(?:10|[2-9AJQK])[CDHS♣♦♥♠](?!\w)"
)


def leaks(log):
    """The bot's token, an interaction's, any shoe's secret and any card."""
    return _SECRETS.findall(log)


def position(message):
    """The table that a message shows, and how far play has got there. None for any other message."""
    ids = {id_.partition(":")[0]: id_.split(":")[1:] for id_ in message.custom_ids}
    if "more" not in ids:
        return None
    in_play = "bet" not in ids and (ids.get("move") or ids.get("deal"))
    return int(ids["more"][0]), (_round_number(message), int(in_play[1]) if in_play else _OVER)


def progress(table):
    return table.rounds_dealt, table.moment if table.live_round else _OVER


def is_beat(message):
    """Whether it shows a step of the dealer's turn, in a round that has settled already."""
    return position(message) is not None and not message.button("More")


def stored_tables(path):
    return sqlite_file.inspect(path, read_tables)


def read_tables(connection, guild_ids=None):
    rows = connection.execute(select(schema.tables))
    return {r.id: read_table(r.state, Chance()) for r in rows if not guild_ids or r.guild_id in guild_ids}


class Witness:
    """For the classic rules, with timers too long to ring and bankrolls too large to lose.

    Its tables must stay open, so none may be left idle for five minutes.
    """

    def __init__(self, discord, guild_ids, settings):
        self._guild_ids, self._settings = guild_ids, settings
        self._pending = []
        # By table and moment: the round and the move that was sent; the round and the cards that were shown.
        self._moves, self._shown = defaultdict(dict), defaultdict(dict)
        # The table, the round and the cards of each beat.
        self._newest, self._beats = {}, []
        self._problems = []
        self.answered, self.rounds = set(), 0
        discord.on_dispatch.append(self._sent)
        discord.on_draw.append(self._drawn)

    def _sent(self, interaction):
        if interaction.channel.guild.id not in self._guild_ids:
            return
        self._pending.append(interaction)
        route, *parts = interaction.data.get("custom_id", "").split(":")
        if route == "move":
            move = (_round_number(interaction.clicked), parts[2])
            self._moves[int(parts[0])].setdefault(int(parts[1]), move)

    def _drawn(self, message):
        if message.channel.guild.id not in self._guild_ids or not (shown := position(message)):
            return
        table, moment = shown
        if moment < self._newest.get((table, message.id), moment):
            self._problems.append(f"table {table}: {moment} was drawn over {self._newest[table, message.id]}")
        self._newest[table, message.id] = moment
        seen = (_round_number(message), _cards(message))
        if is_beat(message):
            self._beats.append((table, *seen))
        elif self._shown[table].setdefault(moment, seen) != seen:
            self._problems.append(f"table {table}: moment {moment} was shown with other cards before")

    def check(self, connection):
        """Raise unless the database bears out all that was seen. The bot must not be running."""
        assert not self._problems, self._problems
        assert audit(connection).problems == []
        tables = read_tables(connection, self._guild_ids)
        settled = {
            (row.table_id, row.number): Record.from_json(json.loads(row.record))
            for row in connection.execute(self._ours(schema.rounds))
        }
        self.rounds = len(settled)
        for table, number, cards in self._beats:
            assert (table, number) in settled, "a beat was shown before its round was stored"
            assert cards <= Counter(map(str, settled[table, number].cards)), "a beat's cards changed"
        records = settled | {
            (id_, t.rounds_dealt): Record.of(t.round) for id_, t in tables.items() if t.live_round
        }
        self._check_answers(connection, tables)
        self._check_moves(tables, records)
        self._check_chips(connection, settled)

    def _ours(self, table):
        return select(table).where(table.c.guild_id.in_(self._guild_ids))

    def _check_answers(self, connection, tables):
        keys = set(connection.scalars(self._ours(schema.transfers).with_only_columns(schema.transfers.c.key)))
        pending, self._pending = self._pending, []
        for interaction in filter(_said_done, pending):
            self.answered.add(interaction.id)
            route, *parts = interaction.data.get("custom_id", "").split(":")
            lost = f"{interaction.data} was answered, and then lost"
            if interaction.data.get("name") == "daily":
                assert f"{interaction.id}:daily" in keys, lost
            elif route in ("move", "deal"):
                assert tables[int(parts[0])].moment > int(parts[1]), lost
            elif route == "stake":
                seat = tables[int(parts[0])].seat(interaction.member.id)
                assert seat.wager or seat.last_round >= int(parts[1]), lost

    def _check_moves(self, tables, records):
        for table, shown in self._shown.items():
            assert table in tables and max(shown) <= progress(tables[table]), "a drawing was never stored"
            for number, cards in shown.values():
                assert not number or cards <= Counter(map(str, records[table, number].cards)), "cards changed"
        sent = defaultdict(list)
        for table, moves in self._moves.items():
            for moment, (number, move) in sorted(moves.items()):
                if moment < tables[table].moment:
                    sent[table, number].append(move)
        for key, record in records.items():
            assert list(record.moves) == sent[key], (
                f"{key}: the moves stored are not the moves sent, once each"
            )

    def _check_chips(self, connection, settled):
        """Work out each bankroll again from the cards, without the ledger."""
        nets = {key: [seat.net for seat in record.replay().seats] for key, record in settled.items()}
        won = Counter()
        for play in connection.execute(
            select(schema.plays).where(schema.plays.c.table_id.in_({t for t, _ in nets}))
        ):
            seats = nets[play.table_id, play.number]
            won[play.account_id] += -sum(seats) if play.seat is None else seats[play.seat]
        for mission in connection.execute(self._ours(missions)):
            won[mission.account_id] += mission.reward or 0
        for member in connection.execute(
            self._ours(schema.accounts).where(schema.accounts.c.kind == "member")
        ):
            given = self._settings.starting_chips + (self._settings.daily_chips if member.daily_on else 0)
            assert member.worth == given + won[member.id], f"{member.name} has lost or gained chips"


def _said_done(interaction):
    if interaction.kind is Response.ACKNOWLEDGED:
        # A later acknowledgement is only a defer, which promises nothing.
        return interaction.seconds < DEFER_AFTER_SECONDS
    return interaction.kind is Response.UPDATE or "your daily" in interaction.told


def _cards(message):
    """From the picture's alt text or, without one, from text cards and emojis."""
    text = message.alt_text or message.text
    cards = [card.translate(_SUITS) for card in re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", text)]
    cards += re.findall(r"<:card_(\w+[CDHS]):", text)
    spoken = re.findall(r"(\w+) of (club|diamond|heart|spade)s", text)
    return Counter(cards + [_RANKS.get(rank, rank) + suit[0].upper() for rank, suit in spoken])


def _round_number(message):
    found = re.search(r"round (\d+)", message.text.partition("\n")[0])
    return int(found[1]) if found else 0
