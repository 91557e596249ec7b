"""`make picture`: play a round of the demo at a phone's width, and save the README's animation."""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image

from blackjack import beats
from bot.demo import demo
from tests.support.browser import Visitor, visit
from tests.support.stacking import Stacked

ANIMATION = Path(__file__).with_name("demo.gif")
# Against a 6, Alice has a blackjack, Bob doubles 11 and Carol hits 8 twice. She and the dealer bust.
SHOE = "AS 6D 5C 6H KH 5S 3D 10D 9C 4H JH 9S"
# In pixels: the card's rounded foot, above which there is only its background.
FOOT = 24

Frames = list[tuple[Image.Image, float]]


async def shoot(visitor: Visitor, text: str) -> Image.Image:
    """The table, once it says `text`."""
    await visitor.sees(text)
    await visitor.settle()
    await visitor.page.mouse.move(0, 0)
    return Image.open(BytesIO(await visitor.chat.locator(".component-container").last.screenshot()))


async def play(visitor: Visitor) -> Frames:
    """Each frame, and the seconds that it shows for."""
    for member in ("Alice", "Bob", "Carol"):
        await visitor.become(member)
        await visitor.send("/blackjack start")
    for member, bet in (("Alice", 100), ("Carol", 50), ("Bob", 500)):
        await visitor.become(member)
        await visitor.send(f"/blackjack start bet:{bet}")
    frames = [(await shoot(visitor, "turn: 11 against"), 2.0)]
    await visitor.click("Double")
    await visitor.become("Carol")
    frames.append((await shoot(visitor, "turn: 8 against"), 1.6))
    await visitor.click("Hit")
    frames.append((await shoot(visitor, "turn: 12 against"), 1.4))
    await visitor.click("Hit")
    for text, seconds in (("for 16…", 1.2), ("for 25, bust!", 1.2), ("round 1 is over", 4.5)):
        frames.append((await shoot(visitor, text), seconds))
    return frames


def lengthened(card: Image.Image, height: int) -> Image.Image:
    """A GIF has one size and 256 colours, and the card's text comes and goes."""
    seam = card.height - FOOT
    frame = card.resize((card.width, height), box=(0, seam, card.width, seam + 1)).convert("RGB")
    frame.paste(card.crop((0, 0, card.width, seam)))
    frame.paste(card.crop((0, seam, card.width, card.height)), (0, height - FOOT))
    return frame.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4)


async def main() -> None:
    # Long enough for a screenshot of each, on a slow machine.
    beats.BEAT_SECONDS = 8
    chance = Stacked()
    chance.stack(SHOE)
    async with demo(chance=chance) as url, visit(url, scale=2) as visitor:
        frames = await play(visitor)
    height = max(card.height for card, _ in frames)
    first, *rest = (lengthened(card, height) for card, _ in frames)
    durations = [round(seconds * 1000) for _, seconds in frames]
    first.save(ANIMATION, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    asyncio.run(main())
