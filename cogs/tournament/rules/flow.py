"""From the draw to the result: qualifiers, play-offs and the final."""

from collections.abc import Container
from random import Random

from blackjack.rules import MAX_SEATS
from cogs.tournament.rules import prizes
from cogs.tournament.rules.ranking import Ranking, rank, rank_heat, through, tie_across
from cogs.tournament.rules.state import Ending, Entrant, Game, Heat, Tournament

MAX_PLAY_OFFS = 2
PLAY_OFF_ROUNDS = 2


def spread(entered: int) -> tuple[int, int]:
    """How many tables there are, and how many go through from each: at most half of the smallest."""
    tables = -(-entered // MAX_SEATS)
    return tables, min(MAX_SEATS // tables, entered // tables // 2)


def draw_seats(tournament: Tournament, random: Random) -> None:
    users = random.sample(list(tournament.entrants), len(tournament.entrants))
    tables, advancing = spread(len(users))
    if tables == 1:
        tournament.final = Heat(0, [Game.among(users, _rounds(tournament))])
    else:
        tournament.qualifiers = [
            Heat(index + 1, [Game.among(users[index::tables], _rounds(tournament), advancing)], advancing)
            for index in range(tables)
        ]


def release_leavers(tournament: Tournament) -> list[Entrant]:
    """Strike out those who are leaving and no longer sit at a table. Their buy-ins stay in the pool."""
    seated = {
        user
        for game in tournament.games
        if game.running
        for user, stack in game.stacks.items()
        if not stack.out
    }
    leavers = [user for user, entrant in tournament.entrants.items() if entrant.leaving]
    gone = [tournament.entrants.pop(user) for user in leavers if user not in seated]
    for entrant in gone:
        tournament.forfeited.append(entrant.account_id)
        for game in tournament.games:
            game.stacks.pop(entrant.player.id, None)
    return gone


def advance(tournament: Tournament, random: Random) -> None:
    """Call the games that the results so far require or, if there are none, name the prizes."""
    if tournament.final is None:
        settled = [_settle(tournament, heat, (heat.advancing,)) for heat in tournament.qualifiers]
        if not all(settled):
            return
        finalists = [user for heat in tournament.qualifiers for user in through(heat)]
        random.shuffle(finalists)
        tournament.final = Heat(0, [Game.among(finalists, _rounds(tournament))])

    amounts = prizes.purses(tournament.pool, tournament.entered)
    if _settle(tournament, tournament.final, range(1, len(amounts) + 1)):
        tournament.prizes = prizes.award(amounts, rank_heat(tournament.final) + _others(tournament))
        tournament.ending = Ending.PAID if tournament.prizes else Ending.ALL_FORFEITED


def due(tournament: Tournament, now: float) -> float | None:
    """When the tournament itself next has something to do. Its tables keep their own time."""
    if tournament.signing_up:
        return tournament.starts_at
    to_stop = not tournament.ending and any(game.running and game.decided for game in tournament.games)
    return max(now, tournament.result_at) if to_stop or tournament.unseated else None


def _settle(tournament: Tournament, heat: Heat, lines: Container[int]) -> bool:
    """Whether the heat is over. A tie across one of `lines` is played off first, while play-offs last."""
    if heat.game.table_id is None and (heat.game.decided or tournament.cut_short):
        # There is nobody left to play against, or no time.
        heat.game.over = True
    if tournament.cut_short or tournament.heads_up:
        return heat.game.over
    if heat.game.over and heat.play_offs < MAX_PLAY_OFFS and (tie := tie_across(rank_heat(heat), lines)):
        heat.games.append(Game.among(tie, PLAY_OFF_ROUNDS))
    return heat.game.over


def _others(tournament: Tournament) -> Ranking:
    """Those who missed the final. They are paid only if finalists forfeit."""
    assert tournament.final is not None
    finalists = tournament.final.games[0].stacks
    games = [heat.games[0] for heat in tournament.qualifiers]
    return rank(games, (user for user in tournament.entrants if user not in finalists))


def _rounds(tournament: Tournament) -> int:
    assert tournament.terms.rounds is not None
    return tournament.terms.rounds
