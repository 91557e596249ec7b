"""`/blackjack help`, `/learn` and the rules."""

from dataclasses import replace

from discord import ButtonStyle, app_commands

from blackjack.chips import CHIP, MAX_AMOUNT
from blackjack.coach import house_edge, side_bet_edge
from blackjack.moves import Move
from blackjack.rules import RuleSet
from blackjack.terms import BettingOrder, Terms
from bot import features
from bot.command_list import PERSONAL_PLAY
from bot.runtime.language import lazy, say, say_as
from bot.runtime.worker import COACH
from bot.service import tables
from bot.service.standing import is_locked_out
from bot.text import chips, number, percent
from cogs.coach.words import primer
from cogs.kit.declarations import HelpTip, LearnEntry
from cogs.kit.feature import Feature, Id, answers, on_click, subcommand
from cogs.kit.layout import Layout, button, row
from cogs.kit.next_steps import main_buttons
from cogs.kit.reply import Reply
from cogs.table.rules_text import rule_lines
from cogs.table.words import rules_name

_MEMBER_DEALS = lazy(
    "A member deals and is the bank: they pay the winners from their own chips, and alone see the hole card. "
    "The rules above decide when they draw."
)


class Guide(Feature):
    @subcommand("blackjack help")
    async def help(self, reply: Reply) -> None:
        """How to play"""
        settings = await reply.settings()
        basics = primer((Move.HIT, Move.STAND)) + " " + say("J, Q and K count 10; an ace counts 11 or 1.")
        start = chips(settings.starting_chips)
        money = say("You start with {chips}. They are play money: never bought, never redeemed.", chips=start)
        to_play, to_look = main_buttons(daily=bool(settings.daily_chips), personal=reply.personal)
        tips = " ".join(
            tip.text()
            for tip in features.declared(HelpTip)
            if tip.enabled(settings) and not (tip.needs_server and reply.personal)
        )
        invitation = () if await is_locked_out(self.casino, reply.caller) else (tips, to_play)
        await reply.private(Layout(basics, money, *invitation, to_look))

    @app_commands.command(description="Practise, and see the best moves and the rules", extras=PERSONAL_PLAY)
    @answers
    async def learn(self, reply: Reply) -> None:
        await self.ways_to_learn(reply)

    @on_click("learn")
    async def ways_to_learn(self, reply: Reply) -> None:
        settings = await reply.settings()
        locked_out = await is_locked_out(self.casino, reply.caller)
        ways = [
            entry
            for entry in features.declared(LearnEntry)
            if entry.enabled(settings) and (entry.during_break or not locked_out)
        ]
        chart, rules = button(say_as("button", "Chart"), "chart"), button(say_as("button", "Rules"), "terms")
        lines = ["### " + say("Learn, at no stake"), *(f"**{way.label()}** · {way.about()}" for way in ways)]
        buttons = [button(way.label(), way.route, style=ButtonStyle.primary) for way in ways]
        await reply.private(Layout("\n".join(lines), row(*buttons) if buttons else "", row(chart, rules)))

    @on_click("terms")
    async def rules_here(self, reply: Reply) -> None:
        await self._show_rules(reply, *await tables.terms_here(self.casino, reply.caller))

    @on_click("rules")
    async def rules_of_table(self, reply: Reply, table: Id) -> None:
        await self._show_rules(reply, *await tables.terms_of(self.casino, reply.caller, table))

    async def _show_rules(self, reply: Reply, terms: Terms, member_deals: bool) -> None:
        rules = replace(terms.rules, side_bet=False) if member_deals else terms.rules
        lines = [
            *rule_lines(rules),
            _limits_line(terms),
            *_timer_lines(terms),
            *([_MEMBER_DEALS()] if member_deals else []),
        ]
        heading = "### " + say("Rules: {rules}", rules=rules_name(terms))
        edge = await COACH.run(_edge_text, rules)
        await reply.private(Layout(heading, "\n".join(f"- {line}" for line in lines), edge))


def _limits_line(terms: Terms) -> str:
    limits = {"minimum": number(terms.min_bet), "chips": chips(terms.max_bet)}
    if terms.max_bet == MAX_AMOUNT:
        return say("Bet any whole amount from {minimum} up to your bankroll, at most {chips}.", **limits)
    return say("Bet any whole amount from {minimum} up to {chips}.", **limits)


def _timer_lines(terms: Terms) -> list[str]:
    turn, betting, alone = terms.turn_seconds, terms.betting_seconds, terms.alone_seconds
    if terms.order is BettingOrder.IN_TURN:
        return [
            say("Bets go in turn. After {seconds} s you bet the minimum, or your hand stands.", seconds=turn)
        ]
    return [
        say("Cards come when all have bet, or {seconds} s after the first bet.", seconds=betting),
        say("A hand stands after {seconds} s, or {alone} s if you play alone.", seconds=turn, alone=alone),
    ]


def _edge_text(rules: RuleSet) -> str:
    edge = house_edge(rules)
    amount = chips(round(abs(edge) * 100 * CHIP))
    said = [
        say("**House edge: {percent}.**", percent=percent(edge, 2).replace("-", "−")),
        say("With perfect play you lose {chips} for every 100 that you bet, on average.", chips=amount)
        if edge >= 0
        else say("With perfect play you win {chips} for every 100 that you bet, on average.", chips=amount),
    ]
    if rules.side_bet:
        name = rules.side_bet_name
        share = percent(side_bet_edge(rules.decks, name), 2)
        said.append(say("On {side_bet} the edge is **{percent}**.", side_bet=name, percent=share))
    note = say("Calculated for these rules, from a full shoe. The chart in `/learn` shows the play.")
    return f"{' '.join(said)}\n-# {note}"
