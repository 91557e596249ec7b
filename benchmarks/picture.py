"""What a table's picture costs, against another checkout's: `python -m benchmarks.picture FOLDER`."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from time import process_time

from PIL import Image

from blackjack.chips import CHIP
from cogs.picture.table import Decor, draw_table
from tests.cogs.picture.rounds import PLAYERS, played, told, view

# The checkouts take turns, and each keeps its best time, so that other load on the machine drops out.
TURNS, PASSES = 3, 4


def photo() -> bytes:
    """As busy as an avatar is likely to be."""
    bands = Image.radial_gradient("L"), Image.effect_noise((256, 256), 60), Image.linear_gradient("L")
    encoded = BytesIO()
    Image.merge("RGB", bands).resize((128, 128)).save(encoded, "PNG")
    return encoded.getvalue()


def measure() -> dict[str, tuple[float, int]]:
    """Milliseconds a frame, and the largest frame's bytes."""
    ids = [player.id for player in PLAYERS]
    wanted = {"avatars": dict.fromkeys(ids, photo()), "ranks": dict.fromkeys(ids, "Regular")}
    wanted["big_win"] = 1000 * CHIP
    decor = Decor(**{key: value for key, value in wanted.items() if key in Decor._fields})
    scenes = {
        f"{seats} playing": [frame for seed in range(18 // seats) for frame in played(seats, seed)]
        for seats in (1, 3, 7)
    }
    scenes["a big win"] = [view(told("QH 9H JH KS", "stand", bets=[4_250_000]))] * 10
    scenes["a blackjack"] = [view(told("AS 6D KH 9C"))] * 10
    figures = {}
    for name, frames in scenes.items():
        passes = []
        for _ in range(PASSES):
            start = process_time()
            largest = max(len(draw_table(frame, decor)) for frame in frames)
            passes.append((process_time() - start) * 1000 / len(frames))
        figures[name] = min(passes), largest
    return figures


def measure_in(checkout: Path) -> dict[str, tuple[float, int]]:
    # The folder that it starts in comes first on the path, so this file draws with that checkout's code.
    script = f"import json, runpy; print(json.dumps(runpy.run_path({__file__!r})['measure']()))"
    return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=checkout))


def main(other: Path) -> None:
    turns = [(measure_in(other), measure_in(Path(__file__).parents[1])) for _ in range(TURNS)]
    for scene in turns[0][0]:
        (then, then_bytes), (now, now_bytes) = (min(turn[side][scene] for turn in turns) for side in (0, 1))
        print(
            f"{scene}: {now:.1f} ms against {then:.1f}, {now / then:.2f} times;",
            f"at most {now_bytes / 1000:.0f} kB against {then_bytes / 1000:.0f}",
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
