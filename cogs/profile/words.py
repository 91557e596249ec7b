"""The names of the achievements, the missions and the looks, by their stored keys."""

from typing import NamedTuple

from bot.service.aims.looks import Kind, Look


class Achievement(NamedTuple):
    name: str
    # What its medal shows.
    mark: str
    how: str


GROUPS = {
    "Rare hands": {
        "natural": Achievement("Natural", "21", "Be dealt a blackjack."),
        "suited": Achievement("Suited", "♥♥", "Be dealt a blackjack in one suit."),
        "original": Achievement("The Original", "A♠", "Be dealt the ace of spades and a black jack."),
        "standoff": Achievement("Standoff", "=", "Have blackjack when the dealer does."),
        "five_cards": Achievement("Handful", "5+", "Win a hand of five cards or more."),
        "sevens": Achievement("Sevens", "777", "Make 21 with three 7s."),
        "run": Achievement("Straight Up", "678", "Make 21 with 6, 7 and 8."),
        "bullseye": Achievement("Bullseye", "◎", "Double, and land on 21."),
        "twin_aces": Achievement("Twin Aces", "AA", "Split aces, and make 21 on each."),
        "hat_trick": Achievement("Hat Trick", "×3", "Split to three hands or more, and win all."),
        "bad_beat": Achievement("Bad Beat", "20", "Hold 20 as the dealer makes 21 with four cards or more."),
    },
    "Right but painful": {
        "hit_16": Achievement("Deep Breath", "16", "Hit hard 16 against a 10."),
        "hit_12": Achievement("One More", "12↑", "Hit hard 12 against a 2 or 3."),
        "stand_12": Achievement("Steady Nerves", "12", "Stand on 12 when that is right."),
        "hit_soft_18": Achievement("Not Enough", "A7", "Hit soft 18 against a 9, 10 or ace."),
        "double_11": Achievement("No Fear", "×2", "Double 11 against a 10."),
        "split_8s": Achievement("Lesser Evil", "88", "Split 8s against a 10 or ace."),
        "split_9s": Achievement("Breaking Up", "99", "Split 9s when that is right."),
        "surrender": Achievement("White Flag", "⚑", "Surrender when that is right."),
        "no_insurance": Achievement("No Thanks", "☂", "Decline insurance on 20 or a blackjack."),
    },
    "Dealing": {
        "dealer": Achievement("The House", "D", "Deal a round."),
        "busy_dealer": Achievement("Busy Night", "D3", "Deal to three players or more."),
        "dealers_natural": Achievement("House Special", "D♠", "Deal yourself a blackjack."),
        "sweep": Achievement("Clean Sweep", "♦♦", "As dealer, beat every hand of two players or more."),
        "bluff": Achievement("Poker Face", "☺", "Bluff about your hole card."),
        "winning_bluff": Achievement("Con Artist", "☻", "Bluff, and beat every hand."),
    },
    "Together": {
        "all_win": Achievement("Hot Table", "☀", "Be one of three players or more who all win."),
        "full_day": Achievement("Day's Work", "✓", "Finish all three of a day's missions."),
        "teamwork": Achievement("Teamwork", "♣", "Share in the week's goal."),
        "contender": Achievement("Contender", "♞", "Play a tournament to its end."),
        "prize": Achievement("In the Money", "★", "Win chips in a tournament."),
        "champion": Achievement("Champion", "♛", "Win a tournament of four or more."),
    },
}
ACHIEVEMENTS = {key: achievement for group in GROUPS.values() for key, achievement in group.items()}

MISSIONS = {
    "rounds": "Play rounds without a mistake",
    "hits": "Hit when that is right",
    "stands": "Stand when that is right",
    "stiff_hits": "Hit a hard 12 to 16 when that is right",
    "stiff_stands": "Stand on 12 to 16 when that is right",
    "soft_hands": "Play a soft hand right",
    "long_rounds": "Make two right moves in one round",
    "against_tens": "Make the right move against a 10",
    "company": "Play right, or deal, with another member",
    "shared_win": "Win in the same round as another member",
}

KINDS = {Kind.BACK: "Cards", Kind.CHIPS: "Chips", Kind.FELT: "Felt", Kind.TITLE: "Title"}
TITLES = {
    "regular": "Regular",
    "night_owl": "Night Owl",
    "cool_hand": "Cool Hand",
    "shark": "Shark",
    "legend": "Legend",
}
_LOOKS = {
    Kind.BACK: "{} card back",
    Kind.CHIPS: "{} chips",
    Kind.FELT: "{} felt",
    Kind.TITLE: "The title “{}”",
}


def style_name(look: Look) -> str:
    return TITLES[look.style] if look.kind is Kind.TITLE else look.style.title()


def look_name(look: Look) -> str:
    return _LOOKS[look.kind].format(style_name(look))
