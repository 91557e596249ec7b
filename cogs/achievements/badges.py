"""Each achievement's badge. The rarer it is, the finer its metal."""

from collections.abc import Container, Iterable

from cogs.achievements.words import GROUPS
from cogs.picture.badges import Badge
from cogs.picture.metal import BRONZE, GOLD, SILVER
from cogs.picture.profile import BEST_BADGES

# From the hardest to earn to the easiest.
_EMBLEMS = {
    GOLD: {
        "champion": "crown",
        "sevens": "7S 7H 7C",
        "hat_trick": "top hat",
        "original": "♠",
        "twin_aces": "AS AH",
        "run": "6H 7S 8D",
        "winning_bluff": "mask",
    },
    SILVER: {
        "prize": "trophy",
        "standoff": "⚖",
        "split_9s": "broken heart",
        "split_8s": "8S 8D",
        "no_insurance": "☂",
        "sweep": "broom",
        "dealers_natural": "gem",
        "all_win": "flame",
        "five_cards": "2C 3D 4S 2H 5D",
        "bad_beat": "skull",
        "bullseye": "bullseye",
        "suited": "♥",
        "surrender": "⚑",
        "hit_soft_18": "chevrons",
    },
    BRONZE: {
        "teamwork": "♣",
        "contender": "♞",
        "busy_dealer": "moon",
        "bluff": "😎",
        "full_day": "⚒",
        "hit_12": "✚",
        "dealer": "bow tie",
        "double_11": "⚔",
        "stand_12": "⚓",
        "hit_16": "bolt",
        "natural": "AS KH",
    },
}
_LOOKS = {key: (emblem, metal) for metal, emblems in _EMBLEMS.items() for key, emblem in emblems.items()}
_FAMILIES = {key: number for number, group in enumerate(GROUPS.values()) for key in group}


def badge_of(key: str, earned: Container[str]) -> Badge:
    return Badge(*_LOOKS[key], _FAMILIES[key], key in earned)


def best_badges(offered: Iterable[str], earned: Container[str]) -> list[Badge]:
    """The rarest that were earned. Any places left go to the easiest that were not."""
    badges = [badge_of(key, earned) for key in sorted(offered, key=list(_LOOKS).index)]
    to_earn = (badge for badge in reversed(badges) if not badge.earned)
    return [*(badge for badge in badges if badge.earned), *to_earn][:BEST_BADGES]
