"""Play on the released bot until its database holds one of everything. Only `record.py` runs this."""

from itertools import product
from typing import Literal, get_args, get_origin

from simcord.components import walk_components
from sqlalchemy import select

from blackjack.shoe import Chance, committed_order
from blackjack.table.snapshot import read_table
from db import schema
from tests.support.office import Office

PLAYERS = "Bea Ben Cal Cy Dot Don Eve Eli Sol Flo Fay Gil Gus Hal Hub Ida Ike Lea Ray Rex Sue Sam"
OTHERS = "Quin Wes Tom Nap New"


class Scenes:
    def __init__(self, club):
        self.club, self.office = club, Office(club)
        self.members = {"Ada": club.admin} | {
            name: club.member(name) for name in f"{PLAYERS} {OTHERS}".split()
        }
        self.channels = {}

    def enter(self, channel, names=""):
        self.club.channel = self.channels[channel] = self.club.guild.create_text_channel(channel)
        return [self.members[name] for name in names.split()]

    async def table(self):
        here = schema.tables.c.channel_id == self.club.channel.id
        query = select(schema.tables.c.state).where(here, ~schema.tables.c.closed)
        return read_table(await self.club.casino.read(lambda connection: connection.scalar(query)), Chance())

    async def last_bet(self, member, points, **fields):
        """Bet with an interaction whose id cuts the real shoe so that it begins with these points."""
        table, backend = await self.table(), self.club.env.backend
        secret, wanted = bytes.fromhex(table.shoes.ahead[0]), list(map(int, points.split()))
        form = await self.club.click(member, "Bet")
        while True:
            cut = " ".join([str(backend.snowflake() + 1), *table.shoes.phrases.values()])
            top = committed_order(secret, cut, table.terms.rules.decks)
            if all(want in (0, card.points) for want, card in zip(wanted, top, strict=False)):
                break
        await member.submit_modal(form, {"bet": "20", **fields})

    async def all(self):
        await self.past()
        await self.bot_tables()
        await self.member_tables()
        await self.tournaments()
        await self.challenges()
        await self.ways_out()
        await self.settings()

    async def past(self):
        club = self.club
        [wes] = self.enter("past", "Wes")
        await club.start(wes)
        for _ in range(2):
            await self.last_bet(wes, "10 7 10")
            await club.click(wes, "Stand")
        await club.click(wes, "Cash out")
        await self.office.new_season()
        await self.office.give(wes, 75, "for 'finding' a fault ♠")
        await club.slash(wes, "daily")
        await club.start(wes)
        await self.last_bet(wes, "10 7 6")
        await club.click(wes, "Hint")
        await club.click(wes, "Stand")
        await club.slash(wes, "blackjack fair", phrase="kept for the next table")
        await club.click(wes, "Cash out")
        await club.slash(wes, "history")
        await club.slash(wes, "blackjack fair")
        await club.slash(wes, "leaderboard")
        await self.office.edit("rules", penetration="50")

    async def bot_tables(self):
        club = self.club
        bea, ben = self.enter("between", "Bea Ben")
        await club.start(bea)
        await club.start(ben, 15)
        await self.last_bet(bea, "9 0 7")
        for _ in range(2):
            table = await self.table()
            await club.click(self.members[table.lineup.players[table.round.turn].name], "Stand")

        cal, cy = self.enter("betting", "Cal Cy")
        await club.start(cy)
        await club.start(cal, 25)

        dot, don = self.enter("insurance", "Dot Don")
        await club.start(dot, rules="vegas")
        await club.start(don, 30)
        await self.last_bet(dot, "10 10 1", side_bet="5")
        await club.click(don, "Insure")

        eve, eli = self.enter("playing", "Eve Eli")
        await club.start(eve)
        await club.start(eli, 35)
        form = await club.click(eve, "Add a phrase", (await club.slash(eve, "blackjack fair")).response)
        await eve.submit_modal(form, {"phrase": "lucky ✂ words"})
        await self.last_bet(eve, "5 0 6")
        await club.slash(eli, "blackjack fair", phrase="for the shoe after")

        [sol] = self.enter("solo", "Sol")
        await club.slash(sol, "blackjack solo")
        await self.last_bet(sol, "4 6 4")
        await club.click(sol, "Split")

    async def member_tables(self):
        club = self.club
        for channel, names in {
            "lobby": "Flo Fay",
            "deal": "Gil Gus",
            "reveal": "Hal Hub",
            "draw": "Ida Ike",
        }.items():
            dealer, player = self.enter(channel, names)
            await club.start(dealer, dealer="member")
            await club.click(player, "Join")
            if channel == "lobby":
                continue
            club.chance.random.dealer = dealer.name
            await club.click(dealer, "Pick dealer")
            await self.last_bet(player, "10 4 9")
            if channel != "deal":
                await club.click(dealer, "Deal")
                await club.click(player, "Stand")
            if channel == "draw":
                await club.click(dealer, "Reveal")

    async def tournaments(self):
        club = self.club
        sue, sam = self.enter("signup", "Sue Sam")
        await club.slash(sue, "tournament create", buy_in="40", rounds=1, starts_in="1h")
        await club.click(sue, "Join")
        await club.click(sam, "Join")

        ray, rex = self.enter("running", "Ray Rex")
        await club.slash(ray, "tournament create", buy_in="60", rounds=2)
        await club.click(ray, "Join")
        await club.click(rex, "Join")
        await club.wait(6)
        await club.click(ray, "Start now")
        for number in (1, 2):
            first, second = (self.members[seat.player.name] for seat in (await self.table()).seats)
            await club.bet(first, 200 * number)
            await self.last_bet(second, "10 10 7 10" if number == 1 else "9 9 7")
            for member in (first, second):
                if number == 2 and member is ray:
                    break
                await club.click(member, "Stand")

    async def challenges(self):
        club = self.club
        for channel, name, answers in (("finished", "Wes", 10), ("challenge", "Quin", 3)):
            [member] = self.enter(channel, name)
            page = (await club.slash(member, "blackjack challenge")).response
            for _ in range(answers):
                await club.click(member, "Stand", page)
                await club.click(member, list(club.buttons(page))[-1], page)

    async def ways_out(self):
        club = self.club
        [lea] = self.enter("leaving", "Lea")
        await club.start(lea)
        await self.last_bet(lea, "10 7 9")
        tom, nap, _ = self.enter("privacy", "Tom Nap Lea")
        await self.office.delete(lea)
        await club.slash(tom, "daily")
        await self.office.delete(tom)
        await self.office.take_break(nap, "week")
        await club.slash(self.members["Wes"], "privacy")

    async def settings(self):
        """Every setting leaves its default. Last, so that the open rounds have new terms waiting."""
        edit = self.office.edit
        self.enter("closed")
        self.enter("new")
        self.enter("office")
        await edit("presets", preset="single-deck", on=["classic"])
        await edit("rules", decks="2", penetration="40", max_hands="4", blackjack_pays="6:5", on=["side_bet"])
        await edit("chips", min_bet="5", max_bet="500", starting_chips="750", daily_chips="125")
        await edit("timers", betting_seconds="45", turn_seconds="100", alone_seconds="300")
        await edit("tables", on=[], channels=[c for name, c in self.channels.items() if name != "closed"])

    # What Discord holds afterwards

    def left_in_discord(self):
        backend, names = self.club.env.backend, {member.id: name for name, member in self.members.items()}
        messages = []
        for name, channel in self.channels.items():
            for message in backend.messages[channel.id].values():
                parts = walk_components(message.components)
                if buttons := [part["custom_id"] for part in parts if part["type"] == 2]:
                    reader = (
                        names[int(message.interaction_metadata["user"]["id"])]
                        if message.is_ephemeral
                        else None
                    )
                    messages.append({"id": message.id, "channel": name, "reader": reader, "buttons": buttons})
        return {
            "seconds": backend.clock.elapsed,
            "guild": self.club.guild.id,
            "members": {name: id_ for id_, name in names.items()},
            "channels": {name: channel.id for name, channel in self.channels.items()},
            "messages": messages,
        }

    def forms_sent(self):
        """The last and fullest of each kind, in order, as Discord delivered it."""
        sent = {}
        for _, event, payload in self.club.env.backend.transcript:
            if event == "INTERACTION_CREATE" and payload["type"] == 5:
                route, _, argument = payload["data"]["custom_id"].partition(":")
                key = f"{route}:{argument}" if route == "housed" else route
                form = {name: payload["data"][name] for name in ("custom_id", "components")}
                sent[key] = max(form, sent.pop(key, form), key=lambda each: len(each["components"]))
        return sent

    def route_ids(self):
        """For each route, ids that between them hold every word and the largest number that it takes."""
        ids = {}
        for name, (_, handler) in sorted(self.club.env.bot.get_cog("Dispatch").routes.items()):
            kinds = [kind for key, kind in handler.__annotations__.items() if key not in ("reply", "return")]
            ids[name] = [":".join((name, *map(str, parts))) for parts in product(*map(_values, kinds))]
        return ids


def _values(kind):
    if kind is bool:
        return [0, 1]
    if kind is int:
        return [2**63 - 1]
    if get_origin(kind) is Literal:
        return get_args(kind)
    if get_origin(kind):
        return [limit.lt - 1 for limit in get_args(kind)[1].metadata if hasattr(limit, "lt")]
    return [member.value for member in kind]
