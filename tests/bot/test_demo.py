import os

import pytest

from bot.demo import demo
from tests.support.browser import CHROMIUM, visit
from tests.support.stacking import Stacked


@pytest.mark.skipif(not CHROMIUM and os.environ.get("CI") != "true", reason="needs Chromium on the PATH")
async def test_a_round_in_the_browser():
    chance = Stacked()
    chance.stack("5S 9D 6H 9C 9S", "AS 9D KH 9C")
    async with demo(chance=chance) as url, visit(url) as alice:
        await alice.slash("blackjack start", bet="100")
        await alice.sees("hard 11")
        await alice.click("Hit")
        await alice.sees("hard 20")
        await alice.click("50")
        await alice.sees("next bet 50")
        await alice.click("Stand")
        # Nobody clicks now: the timer deals the next round, and the page follows by itself.
        await alice.sees("blackjack +75")
        await alice.sees("1,175 chips")
