"""What spare accounts can add to one member's chips. These run on the real service."""

from contextlib import contextmanager

from benchmarks.economy_books import FIRST_DAY, RealBooks
from benchmarks.economy_players import Server
from cogs.role_dailies.service import ROLE_DAILIES
from cogs.role_shop.store import STOCK, Offer

SPARES, FRESH_SPARES, ROUNDS = 10, 8, 12
# One role that costs a daily and pays five, and more of the others than anyone can buy.
RICH_ROLE, OTHER_ROLES, DAILIES_A_ROLE = 1, range(2, 26), 25


@contextmanager
def counted(friend, source):
    before = friend.chips
    yield
    friend.counts[source] += friend.chips - before


async def stay_idle(server, friend, spares):
    for spare in spares:
        await server.books.top_up(spare)
    await server.sit([friend], ROUNDS)


async def play_to_give(server, friend, spares):
    """Four keep the friend company, and finish missions for the week's goal. What they win can be given."""
    await server.sit([friend, *spares[:4]], ROUNDS)


async def lose_on_purpose(server, friend, spares):
    """They do all that, and then lose what they can while the friend deals."""
    await play_to_give(server, friend, spares)
    with counted(friend, "dealt"):
        for spare in spares:
            if not await server.books.lose_to(spare, friend, ROUNDS):
                break


async def buy_roles(server, friend, spares):
    """They do all that with five times the daily, and the friend spends it on roles."""
    for spare in spares:
        if not spare.roles:
            await server.books.buy_role(spare, RICH_ROLE)
            assert RICH_ROLE in spare.roles
    await lose_on_purpose(server, friend, spares)
    with counted(friend, "spent"):
        await server.books.buy_role(friend, OTHER_ROLES[len(friend.roles)])


def with_roles(settings):
    stock = {role: Offer(DAILIES_A_ROLE * settings.scale, 0) for role in OTHER_ROLES}
    stock[RICH_ROLE] = Offer(settings.scale, 0)
    return settings.changed(**{STOCK.key: stock, ROLE_DAILIES.key: {RICH_ROLE: 500}})


async def farm(settings, seed, scheme, days, spares=SPARES):
    """A member who bets little and plays by the chart. They and their spare accounts come every day."""
    async with RealBooks.open(1, with_roles(settings)) as books:
        server = Server(books, seed)
        friend, *others = (server.person("farmer") for _ in range(1 + spares))
        for day in range(FIRST_DAY, FIRST_DAY + days):
            books.begin(day)
            for person in (friend, *others):
                await books.daily(person)
            await scheme(server, friend, others)
            with counted(friend, "given"):
                for spare in others:
                    await books.give_all(spare, friend)
        friend.counts["rewards"] = await books.total(friend, "mission")
    friend.counts["earned"] = friend.chips - friend.counts["spent"] - settings.starting_chips
    return friend


async def moved_in_an_evening(settings, seed):
    counts = (await farm(settings, seed, lose_on_purpose, 1, FRESH_SPARES)).counts
    return counts["dealt"] + counts["given"]
