"""`/blackjack help` and `/blackjack rules`."""

from dataclasses import replace

from blackjack.chips import CHIP, MAX_AMOUNT
from blackjack.coach import house_edge, side_bet_edge
from blackjack.rules import RuleSet
from blackjack.terms import BettingOrder, Terms
from bot.runtime.worker import COACH
from bot.service import members, tables
from cogs.kit.feature import Feature, Id, heavy, on_click, subcommand
from cogs.kit.layout import Layout
from cogs.kit.reply import Reply
from cogs.kit.text import chips, number
from cogs.table.rules_text import rule_lines
from cogs.table.words import rules_name

_HELP = """\
### Holecard
Get nearer to 21 than the dealer without going over. J, Q and K count 10; an ace counts 11 or 1.
**Hit** takes a card. **Stand** stops. **Double** doubles your bet for one last card. \
**Split** makes two hands of a pair.

**Play**
{play}

**Chips**
You start with {start}. They are play money: never bought, never redeemed.
{daily}{chips}

**Learn**
{hints}`/history` marks your mistakes.
{trainer}`/blackjack rules` · `/blackjack strategy` · `/blackjack challenge`, ten decisions a day at no stake
`/blackjack fair` shows how to check that the shuffle was honest.

**You**
`/profile` is your card, with any missions, achievements and shop.
`/blackjack break` locks you out for a while. `/privacy` shows, exports or deletes your data.
{elsewhere}"""
_IN_SERVER = {
    "play": """\
`/blackjack start` opens this channel's table, or joins it. Bet like `100`, `1.5k`, `half` or `all`.
`/blackjack start dealer:member` has one of you deal, and pay from their own chips.
`/blackjack solo` is a table that only you see.
`/cashout` leaves the table.
`/tournament create` sets up a tournament.""",
    "chips": "See also `/balance`, `/give`, `/leaderboard`, `/stats` and `/history`.",
    "elsewhere": "Admins have `/house`.",
}
_PERSONAL = {
    "play": """\
`/blackjack start` opens a table that only you see. Bet like `100`, `1.5k`, `half` or `all`.
`/cashout` leaves the table.""",
    "chips": "See also `/balance`, `/stats` and `/history`.",
    "elsewhere": "Here you play with your personal bankroll. Each server that has added me has its own.",
}

_DRILL = "`/blackjack drill` trains you on your own mistakes.\n"
_PRACTICE = "`/blackjack practice` is a table with a coach, at no stake.\n"

_MEMBER_DEALS = (
    "A member deals and is the bank: they pay the winners from their own chips, and alone see the hole card. "
    "The rules above decide when they draw."
)


class Guide(Feature):
    @subcommand("blackjack help")
    async def help(self, reply: Reply) -> None:
        """How to play, and every command"""
        settings = await members.settings(self.casino, reply.caller.guild_id)
        daily = f"`/daily` gives {chips(settings.daily_chips)} once a day. " if settings.daily_chips else ""
        hints = "**Hint** tells you the best move. " if settings.hints else ""
        member = await members.find_account(self.casino, reply.caller.guild_id, reply.caller.player.id)
        on_break = member is not None and (member.break_until or 0) > self.casino.clock.now()
        trainer = "" if on_break else _DRILL * settings.drill + _PRACTICE * settings.practice
        here, start = _PERSONAL if reply.personal else _IN_SERVER, chips(settings.starting_chips)
        await reply.private(
            Layout(_HELP.format(start=start, daily=daily, hints=hints, trainer=trainer, **here))
        )

    @subcommand("blackjack rules")
    @heavy
    async def rules(self, reply: Reply) -> None:
        """This table's rules in plain words"""
        await self._show_rules(reply, *await tables.terms_here(self.casino, reply.caller))

    @on_click("rules")
    @heavy
    async def rules_of_table(self, reply: Reply, table: Id) -> None:
        await self._show_rules(reply, *await tables.terms_of(self.casino, reply.caller, table))

    async def _show_rules(self, reply: Reply, terms: Terms, member_deals: bool) -> None:
        rules = replace(terms.rules, side_bet=False) if member_deals else terms.rules
        ceiling = "your bankroll, at most " if terms.max_bet == MAX_AMOUNT else ""
        lines = [
            *rule_lines(rules),
            f"Bet any whole amount from {number(terms.min_bet)} up to {ceiling}{chips(terms.max_bet)}.",
            *_timer_lines(terms),
            *([_MEMBER_DEALS] if member_deals else []),
        ]
        edge = await COACH.run(_edge_text, rules)
        await reply.private(
            Layout(f"### Rules: {rules_name(terms)}", "\n".join(f"- {line}" for line in lines), edge)
        )


def _timer_lines(terms: Terms) -> list[str]:
    if terms.order is BettingOrder.IN_TURN:
        return [f"Bets go in turn. After {terms.turn_seconds} s you bet the minimum, or your hand stands."]
    return [
        f"Cards come when all have bet, or {terms.betting_seconds} s after the first bet.",
        f"A hand stands after {terms.turn_seconds} s, or {terms.alone_seconds} s if you play alone.",
    ]


def _edge_text(rules: RuleSet) -> str:
    edge = house_edge(rules)
    text = (
        f"**House edge: {edge:.2%}.** With perfect play you {'lose' if edge >= 0 else 'win'} "
        f"{chips(round(abs(edge) * 100 * CHIP))} for every 100 that you bet, on average."
    ).replace("-", "−")
    if rules.side_bet:
        name = rules.side_bet_name
        text += f" On {name} the edge is **{side_bet_edge(rules.decks, name):.2%}**."
    return f"{text}\n-# Calculated for these rules, from a full shoe. `/blackjack strategy` shows the play."
