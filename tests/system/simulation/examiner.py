"""Its own record of one server's daily challenges, from what members asked and were told."""

from dataclasses import dataclass, field

from sqlalchemy import bindparam, select

from blackjack.errors import Refusal
from bot.service import members
from cogs.challenge import service as challenge
from cogs.challenge.questions import Challenge
from cogs.challenge.store import challenges
from db.errors import CommitUnknown
from db.schema import accounts

_SCORES = (
    select(accounts.c.user_id, *challenges.c["day", "score", "streak"])
    .join_from(challenges, accounts)
    .where(challenges.c.guild_id == bindparam("guild"), challenges.c.score.is_not(None))
)


@dataclass
class Paper:
    challenge: Challenge
    answers: list = field(default_factory=list)
    shared: bool = False

    @property
    def finished(self):
        return len(self.answers) == len(self.challenge.questions)

    @property
    def score(self):
        values = (question.advice.ev for question in self.challenge.questions)
        return sum(ev[move] == max(ev.values()) for ev, move in zip(values, self.answers, strict=True))


class Examiner:
    def __init__(self, guild_id, counts):
        self._guild, self._counts = {"guild": guild_id}, counts
        # By user and day. A deletion takes the papers, but not the fact that they were begun.
        self.papers, self._begun = {}, set()

    def forget(self, user):
        self.papers = {key: paper for key, paper in self.papers.items() if key[0] != user}

    async def begin(self, casino, caller):
        """Gives the attempt's day."""
        progress = await challenge.begin(casino, caller)
        entry = progress.entry
        key = caller.player.id, entry.day
        if key not in self.papers:
            assert key not in self._begun, "a deletion earned a second try at a challenge"
            self._begun.add(key)
            self.papers[key] = Paper(entry.attempt.challenge)
        for (_, day), paper in self.papers.items():
            assert day != entry.day or paper.challenge == entry.attempt.challenge, "a day has two challenges"
        assert entry.attempt.answers == self.papers[key].answers, "a challenge's answers were lost or changed"
        if progress.board:
            self._check_board(progress.board, key)
        return entry.day

    async def answer(self, casino, caller, day, index, move):
        paper = self.papers[caller.player.id, day]
        settings = await members.settings(casino, caller.guild_id)
        in_time = day >= settings.day_at(casino.clock.now()) - 1
        asked = not paper.finished and index == len(paper.answers)
        counts = in_time and asked and move in paper.challenge.questions[index].advice.ev
        try:
            entry = await challenge.answer(casino, caller, day, index, move)
        except CommitUnknown:
            paper.answers += [move] * counts
            raise
        paper.answers += [move] * counts
        assert entry.attempt.answers == paper.answers, "a challenge's answer counted twice, or not at all"
        self._counts["challenges finished"] += counts and paper.finished

    async def share(self, casino, caller, day):
        paper = self.papers[caller.player.id, day]
        try:
            progress = await challenge.set_shared(casino, caller, day, shared=True)
        except CommitUnknown:
            paper.shared = True
            raise
        except Refusal:
            return
        assert paper.finished and not paper.shared, "a challenge was shared twice, or unfinished"
        paper.shared = True
        self._check_board(progress.board, (caller.player.id, day))

    def check(self, connection):
        stored = {(user, day): (*rest,) for user, day, *rest in connection.execute(_SCORES, self._guild)}
        finished = {key: paper for key, paper in self.papers.items() if paper.finished}
        expected = {key: (paper.score, _streak(finished, *key)) for key, paper in finished.items()}
        assert stored == expected, "a challenge's score or streak is not what its answers earn"

    def _check_board(self, board, key):
        scores = [paper.score for (_, day), paper in self.papers.items() if day == key[1] and paper.finished]
        rank = 1 + sum(score > self.papers[key].score for score in scores)
        assert (board.finishers, board.own_rank) == (len(scores), rank), "a challenge's board is wrong"


def _streak(finished, user, day):
    """It forgives one day off."""
    before = next((each for each in (day - 1, day - 2) if (user, each) in finished), None)
    return 1 if before is None else 1 + _streak(finished, user, before)
