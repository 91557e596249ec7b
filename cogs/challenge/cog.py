"""The daily challenge and its buttons."""

from functools import partial

from discord import ButtonStyle

from blackjack.moves import Move
from bot.runtime.language import lazy, lazy_as, say, say_as
from bot.service.casino import Casino
from bot.text import chips
from cogs.challenge import service, words
from cogs.challenge.service import Progress
from cogs.challenge.store import Entry
from cogs.coach.screen import screen
from cogs.coach.service import Verdict, set_up
from cogs.kit.declarations import LearnEntry, PrivacyPhrase
from cogs.kit.feature import Count, Feature, on_click
from cogs.kit.layout import Layout, button, custom_id
from cogs.kit.reply import DISCORD_FAULTS, Reply
from cogs.missions import service as missions
from cogs.missions.rules import CHALLENGE_REWARD
from cogs.profile.hooks import ProfileHook, ProfilePage
from cogs.profile.service import Profile

IN_LEARN = LearnEntry(
    lazy_as("button", "Challenge"), "quiz", lazy("Today's ten decisions."), during_break=True
)
STORED = PrivacyPhrase(lazy("your daily challenges"))


@ProfileHook
async def add_reminder(casino: Casino, profile: Profile, page: ProfilePage) -> None:
    settings = profile.settings
    today = settings.day_at(casino.clock.now())
    if settings[missions.ENABLED] and not await service.has_begun(casino, profile.member.id, today):
        reward = chips(settings.scaled(CHALLENGE_REWARD))
        page.notes.append("🧠 " + say("Today's challenge, in `/learn`, pays {chips}.", chips=reward))


class DailyChallenge(Feature):
    @on_click("quiz")
    async def begin(self, reply: Reply) -> None:
        await reply.private(await self._page(reply, await service.begin(self.casino, reply.caller)))

    @on_click("quiz-move")
    async def answer(self, reply: Reply, day: Count, index: Count, move: Move) -> None:
        entry = await service.answer(self.casino, reply.caller, day, index, move)
        await reply.update(await self._question(reply, entry, index))

    @on_click("quiz-next")
    async def go_on(self, reply: Reply, day: Count) -> None:
        await reply.update(await self._page(reply, await service.resume(self.casino, reply.caller, day)))

    @on_click("quiz-share")
    async def share(self, reply: Reply, day: Count) -> None:
        progress = await service.set_shared(self.casino, reply.caller, day, shared=True)
        async with reply.for_everyone():
            shared = words.shared_page(progress.entry, reply.caller.player.name)
        try:
            await reply.update(await self._page(reply, progress))
            await reply.follow_up(shared)
        except DISCORD_FAULTS:
            await service.set_shared(self.casino, reply.caller, day, shared=False)
            await reply.private(
                say("I couldn't post that here. Open the challenge in `/learn` to try again.")
            )

    async def _page(self, reply: Reply, progress: Progress) -> Layout:
        entry = progress.entry
        if progress.board:
            now = self.casino.clock.now()
            return words.result_page(entry, progress.board, progress.next_at, now, alone=reply.personal)
        return await self._question(reply, entry, len(entry.attempt.answers))

    async def _question(self, reply: Reply, entry: Entry, index: int) -> Layout:
        attempt = entry.attempt
        question, verdict = attempt.challenge.questions[index], None
        if index < len(attempt.answers):
            advice = question.advice
            verdict = Verdict(question.hand, question.up_card, attempt.answers[index], advice.best, advice)
        round_ = set_up(attempt.challenge.rules, f"{question.cards} {question.up}")
        onward = say_as("button", "See your result") if attempt.finished else say_as("button", "Next")
        return await screen(
            reply,
            round_,
            heading=words.heading(entry, index),
            verdict=verdict,
            moves=() if verdict else round_.legal_moves(0),
            move_id=partial(custom_id, "quiz-move", entry.day, index),
            onward=[button(onward, "quiz-next", entry.day, style=ButtonStyle.primary)],
            first=not index,
        )
