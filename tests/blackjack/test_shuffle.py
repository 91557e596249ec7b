import hmac

import pytest

from blackjack.cards import DECK
from blackjack.shoe import committed_order


@pytest.mark.parametrize("length", [0, 32, 64, 65])
@pytest.mark.parametrize("cut", ["", "1000", "7 " + "día de suerte 🍀 " * 9])
def test_the_order_is_that_of_the_standard_librarys_hmac(length, cut):
    secret = bytes(range(length))
    numbers = sorted(range(6 * 52), key=lambda n: hmac.digest(secret, f"{cut}:{n}".encode(), "sha256"))
    assert committed_order(secret, cut, 6) == [DECK[number % 52] for number in numbers]
