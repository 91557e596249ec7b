"""A visit to every screen. It finds buttons by their routes, so it works in any language."""

from cogs.house.overview import sections
from tests.support.lobby import add_the_bot, put_lobby
from tests.support.office import Office
from tests.support.stacking import LOSE, NATURAL

_WORDED = ("content", "label", "title", "description", "placeholder")
_EPHEMERAL = 64
_SELECT = 3
# Two seats and the dealer: 8-8 and 5-6, against an ace.
_EVENTFUL = "8S 5H AD 8D 6C 6H 3C 10D 10H 10S 10C"
_TWO_STAND = "10S 10D 9D 10H 8H 7C 2C"


def words_in(payload, keys=_WORDED):
    if isinstance(payload, list):
        return [text for part in payload for text in words_in(part, keys)]
    if not isinstance(payload, dict):
        return []
    own = [payload[key] for key in keys if isinstance(payload.get(key), str) and payload[key]]
    return own + words_in(list(payload.values()), keys)


class Tour:
    def __init__(self, club):
        self.club, self.office = club, Office(club)
        # Each screen's texts, and whether it was private.
        self.screens = {}
        self.visited = set()
        # Those of the texts in which Discord reads no markdown.
        self.unformatted = set()

    async def everywhere(self):
        for part in (
            self.settings,
            self.lobby,
            self.bots_table,
            self.another_table,
            self.members_table,
            self.tournament,
            self.duel,
            self.learning,
            self.profile,
            self.records,
            self.books,
            self.set_up,
            self.privacy,
        ):
            await part()

    async def settings(self):
        admin = self.club.admin
        await self.run(admin, "house settings")
        changes = {"rules": {"decks": "8"}, "log": {"channel": [self.club.channel]}}
        for part in sections():
            await self.pick(admin, "section", part)
            await self.send(admin, f"house:{part}", **changes.get(part, {}))
        await self.pick(admin, "section", "rules")
        await self.press(admin, "restore")
        await self.pick(admin, "section", "chips")
        await self.send(admin, "house:chips", min_bet="0")
        await self.press(admin, "refill")

    async def lobby(self):
        await add_the_bot(self.club)
        await put_lobby(self.club, self.club.channel)
        self._look()
        await put_lobby(self.club, None)

    async def set_up(self):
        admin = self.club.admin
        await self.run(admin, "house settings")
        await self.press(admin, "setup")
        await self.pick(admin, "setup-channel", self.club.channel)
        await self.send(admin, "setup-step:zone", asia=["Asia/Kolkata"])
        await self.send(admin, "setup-step:schedule", hour=["24"], channel=[self.club.channel])
        await self.send(admin, "setup-step:import", file=("7777.csv", b"7777"))
        for route in ("setup-post", "settings", "setup", "setup-remove"):
            await self.press(admin, route)

    async def bots_table(self):
        alice, bob = self.club.alice, self.club.bob
        self.club.stack(_EVENTFUL, *[_TWO_STAND] * 3)
        await self.run(alice, "blackjack start", rules="vegas")
        await self.run(bob, "blackjack start")
        await self.send(alice, "bet", bet="100", side_bet="5")
        await self.press(bob, "stake")
        await self.press(alice, "hint")
        await self.press(alice, "figures")
        await self.press(alice, "move", "insure")
        await self.press(bob, "move", "decline")
        await self.press(self.club.carol, "join")
        await self.run(self.club.carol, "cashout")
        await self.press(bob, "move", "double")
        await self.press(alice, "hint")
        await self.press(alice, "figures")
        for move in ("split", "hit", "stand"):
            await self.press(alice, "move", move)
        await self.wait(4)
        for again in ("rebet", "twice", "half"):
            for member in (alice, bob):
                await self.press(member, again)
            await self.press(alice, "move", "stand")
            # A reminder, and then the timer.
            await self.wait(20, 12, 4)
        for route in ("remind", "rules", "fair"):
            await self.press(alice, "more")
            await self.press(alice, route)
        await self.run(alice, "blackjack fair")
        await self.send(alice, "phrase", phrase="7777")
        await self.press(alice, "more")
        await self.press(alice, "cashout")
        await self.press(alice, "sitting")
        await self.run(bob, "cashout")
        await self.press(alice, "again")
        await self.run(alice, "cashout")

    async def another_table(self):
        club, alice, bob = self.club, self.club.alice, self.club.bob
        door = await club.admin.send(club.channel, "7777")
        for route in ("play", "solo"):
            self.visited.add(route)
            self._look(*await club.clicks((alice, route), message=door))
        await self.run(bob, "blackjack start", dealer="member")
        await self.press(bob, "another")
        await self.run(bob, "cashout", channel=club.channel.threads[0])
        for _ in range(2):
            await self.run(alice, "cashout")

    async def members_table(self):
        alice, bob, carol = self.club.alice, self.club.bob, self.club.carol
        self.club.chance.random.dealer = "Alice"
        self.club.stack(_TWO_STAND)
        await self.run(alice, "blackjack start", dealer="member")
        await self.press(alice, "offered")
        for member in (bob, carol):
            for route in ("join", "offer", "offered"):
                await self.press(member, route)
        await self.press(carol, "unoffer")
        await self.press(alice, "pick")
        for member in (bob, carol):
            await self.press(member, "stake")
        await self.press(alice, "deal")
        await self.press(alice, "peek")
        await self.press(alice, "tell", "strong")
        for member in (bob, carol):
            await self.press(member, "move", "stand")
        await self.press(alice, "deal")
        await self.wait(4)
        await self.press(alice, "more")
        await self.press(alice, "pass")
        await self.press(alice, "passed")
        await self.run(self.club.admin, "house abort")

    async def tournament(self):
        alice, bob, admin = self.club.alice, self.club.bob, self.club.admin
        await self.run(alice, "tournament create")
        for route in ("tinfo", "tjoin", "tleave", "tcancel"):
            await self.press(alice, route)
        for finished in (False, True):
            self.club.stack(_TWO_STAND)
            await self.run(alice, "tournament create", rounds=1)
            for member, route in ((alice, "tjoin"), (bob, "tjoin"), (alice, "tstart")):
                await self.press(member, route)
            await self.wait(*[31] * 5 if finished else [6])
            if not finished:
                await self.press(admin, "tstop")
                await self.press(admin, "tabort")
        await self.press(alice, "tproofs")
        await self.press(alice, "tagain")
        await self.press(alice, "tcancel")

    async def duel(self):
        alice, bob, admin = self.club.alice, self.club.bob, self.club.admin
        await self.run(alice, "blackjack duel", member=bob, stake="10")
        await self.press(bob, "duel-accept")
        await self.wait(*[31] * 12)
        await self.press(alice, "duel-proofs")
        await self.press(bob, "rematch")
        await self.press(alice, "duel-accept")
        await self.press(admin, "duel-stop")
        await self.press(admin, "duel-cancel")
        await self.run(alice, "blackjack duel", member=bob, stake="0")
        await self.press(bob, "duel-decline")

    async def learning(self):
        alice = self.club.alice
        await self.run(alice, "blackjack help")
        await self.run(alice, "learn")
        for route in ("learn", "terms", "chart", "drill"):
            await self.press(alice, route)
        await self.press(alice, "drill-move")
        for route in ("chart-of", "chart-text", "drill-next"):
            await self.press(alice, route)
        await self.press(alice, "practice")
        while not self.find(alice, "try-bet"):
            await self.press(alice, "try")
        await self.press(alice, "try-bet")
        await self.press(alice, "quiz")
        while not self.find(alice, "quiz-share"):
            await self.press(alice, "quiz-move" if self.find(alice, "quiz-move") else "quiz-next")
        await self.press(alice, "quiz-share")

    async def profile(self):
        await self.club.set_house(missions=True)
        alice = self.club.alice
        await self.club.set_chips(alice, 50_000)
        await self.run(alice, "profile")
        for route in ("achievements", "achievement-details", "profile", "missions", "profile", "shop"):
            await self.press(alice, route)
        for kind in ("chips", "felt", "title", "back"):
            await self.press(alice, "shelf", kind)
        for route in ("look", "buy", "wear"):
            await self.press(alice, route)
        self.club.may_manage_roles()
        await self.run(self.club.admin, "shop")
        for days in ("7", ""):
            role = self.club.guild.create_role("7777")
            await self.press(self.club.admin, "role-shelf")
            await self.send(self.club.admin, "house:stock", role=[role], price="500", days=days)
            await self.run(self.club.admin, "shop")
            await self.press(self.club.admin, "shelf", "back")
        await self.run(alice, "shop")
        for route in ("buy-role", "role", "buy-role"):
            await self.press(alice, route)

    async def records(self):
        alice, bob, carol = self.club.alice, self.club.bob, self.club.carol
        self.club.stack(NATURAL, LOSE)
        await self.run(bob, "blackjack solo", bet="100")
        await self.press(bob, "share")
        await self.run(bob, "history")
        await self.press(bob, "share-past")
        await self.run(bob, "profile")
        await self.press(bob, "share-profile")
        await self.run(bob, "cashout")
        await self.run(carol, "blackjack solo", bet="all")
        await self.press(carol, "move", "stand")
        await self.wait(4)
        await self.run(carol, "blackjack solo", bet="10")
        await self.press(carol, "topup")
        await self.run(carol, "cashout")
        await self.run(alice, "give", member=carol, amount="10")
        for command in ("daily", "daily", "balance", "stats", "history"):
            await self.run(alice, command)
        for route in ("proofs", "card", "stats", "stats", "history", "me", "daily", "top", "boards", "board"):
            await self.press(alice, route)
        for board in self.choices("leaderboard", "board"):
            await self.run(alice, "leaderboard", board=board)

    async def books(self):
        admin, bob = self.club.admin, self.club.bob
        for command in ("give", "take"):
            await self.run(admin, f"house {command}", member=bob, amount="10", reason="7777")
        await self.run(admin, "house ledger", member=bob)
        await self.press(admin, "ledger")
        rows = f"{bob.id},2500\n1.23457E+17,5\n".encode()
        await self.run(admin, "house import", file=("7777.csv", rows))
        for route in ("import", "import-undo-ask", "import-undo"):
            await self.press(admin, route)
        await self.run(admin, "house import", file=("7777.csv", f"{bob.id},2500000".encode()))
        for route in ("import-rescale", "import-undo-ask", "import-undo"):
            await self.press(admin, route)
        for command in ("export", "audit", "season"):
            await self.run(admin, f"house {command}")
        for route in ("seasonkind", "newboards"):
            await self.press(admin, route)
        await self.run(admin, "house season")
        await self.press(admin, "newseason")
        await self.run(bob, "leaderboard")
        await self.press(bob, "seasons")

    async def privacy(self):
        bob, carol = self.club.bob, self.club.carol
        await self.take_break(carol)
        await self.run(carol, "blackjack start")
        for route in ("avatar", "export", "erase"):
            await self.run(bob, "privacy")
            await self.press(bob, route)
        await self.press(bob, "erased")

    # The verbs

    async def run(self, member, command, /, **options):
        self.visited.add(command)
        self._look(await self.club.slash(member, command, **options))

    async def press(self, member, route, ending=""):
        found = self.find(member, route, ending)
        assert found, f"nothing on show has the route {route} {ending}: {list(self.screens)[-3:]}"
        message, control = found
        self.visited.add(route.partition(":")[0])
        if control["type"] == _SELECT:
            choice = control["options"][1 % len(control["options"])]["value"]
            return self._look(await member.select(message, [choice], custom_id=control["custom_id"]))
        return self._look(await member.click(message, custom_id=control["custom_id"]))

    async def pick(self, member, route, choice):
        message, _ = self.find(member, route)
        self.visited.add(route)
        self._look(await member.select(message, [choice], custom_id=route))

    async def send(self, member, route, /, **changes):
        form = await self.press(member, route)
        self.visited.add(form.modal["custom_id"].partition(":")[0])
        self._look(await self.office.submit(form, member, **changes))

    async def take_break(self, member):
        await self.run(member, "privacy")
        for route in ("breaks", "break-ask", "break"):
            await self.press(member, route)

    async def wait(self, *spans):
        for seconds in spans:
            await self.club.wait(seconds)
            self._look()

    def find(self, member, route, ending=""):
        for message in reversed(self.club.messages(member)):
            for control in self.club.components(message):
                id_ = control.get("custom_id", "")
                if f"{id_}:".startswith(f"{route}:") and id_.endswith(ending) and not control.get("disabled"):
                    return message, control
        return None

    def choices(self, command, option):
        return [
            choice.value
            for choice in self.club.env.bot.tree.get_command(command).get_parameter(option).choices
        ]

    def _look(self, result=None):
        if result and result.modal:
            self.screens[tuple(words_in(result.modal))] = True
            self.unformatted.update(words_in(result.modal, {*_WORDED, "value"} - {"content"}))
        for channel in self.club.env.backend.messages.values():
            for message in channel.values():
                texts = words_in([{"content": message.content}, message.components])
                self.screens[tuple(texts)] = bool(message.flags & _EPHEMERAL)
                self.unformatted.update(words_in(message.components, {*_WORDED} - {"content"}))
        return result
