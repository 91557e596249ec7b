from io import BytesIO

from PIL import Image

from blackjack.cards import DECK
from cogs.picture import draw_card_emoji


def test_every_card_is_a_small_square_png_of_its_own() -> None:
    as_shown = set()
    for card in (*DECK, None):
        encoded = draw_card_emoji(card)
        emoji = Image.open(BytesIO(encoded))
        assert (emoji.format, emoji.size) == ("PNG", (128, 128))
        assert len(encoded) < 32_000
        assert emoji.getchannel("A").getpixel((0, 0)) == 0
        as_shown.add(emoji.resize((22, 22)).tobytes())
    assert len(as_shown) == len(DECK) + 1
