"""The achievements' names, by their stored keys."""

from typing import NamedTuple

from bot.runtime.language import LazyText, lazy, say_count
from bot.text import listed


class Achievement(NamedTuple):
    name: LazyText
    how: LazyText

    def earned_by(self, names: list[str]) -> str:
        """In other languages the verb agrees with how many are named."""
        return "🏅 " + say_count(
            "{names} earned **{achievement}**.",
            "{names} earned **{achievement}**.",
            len(names),
            names=listed(names),
            achievement=self.name(),
        )


GROUPS = {
    # Translators: a page of achievements. Each has a playful name, then how to earn it.
    lazy("Rare hands"): {
        "natural": (lazy("Natural"), lazy("Be dealt a blackjack.")),
        "suited": (lazy("Suited"), lazy("Be dealt a blackjack in one suit.")),
        "original": (lazy("The Original"), lazy("Be dealt the ace of spades and a black jack.")),
        "standoff": (lazy("Standoff"), lazy("Have blackjack when the dealer does.")),
        "five_cards": (lazy("Handful"), lazy("Win a hand of five cards or more.")),
        "sevens": (lazy("Sevens"), lazy("Make 21 with three 7s.")),
        "run": (lazy("Straight Up"), lazy("Make 21 with 6, 7 and 8.")),
        "bullseye": (lazy("Bullseye"), lazy("Double, and land on 21.")),
        "twin_aces": (lazy("Twin Aces"), lazy("Split aces, and make 21 on each.")),
        "hat_trick": (lazy("Hat Trick"), lazy("Split to three hands or more, and win all.")),
        "bad_beat": (lazy("Heartbreak"), lazy("Hold 20 as the dealer gets 21 on four cards or more.")),
    },
    lazy("Right moves"): {
        "hit_16": (lazy("Deep Breath"), lazy("Hit hard 16 against a 10.")),
        "hit_12": (lazy("One More"), lazy("Hit hard 12 against a 2 or 3.")),
        "stand_12": (lazy("Steady Nerves"), lazy("Stand on 12 when that is right.")),
        "hit_soft_18": (lazy("Not Enough"), lazy("Hit soft 18 against a 9, 10 or ace.")),
        "double_11": (lazy("No Fear"), lazy("Double 11 against a 10.")),
        "split_8s": (lazy("Lesser Evil"), lazy("Split 8s against a 10 or ace.")),
        "split_9s": (lazy("Breaking Up"), lazy("Split 9s when that is right.")),
        "surrender": (lazy("White Flag"), lazy("Surrender when that is right.")),
        "no_insurance": (lazy("No Thanks"), lazy("Decline insurance on 20 or a blackjack.")),
        "full_day": (lazy("Day's Work"), lazy("Finish all three of a day's missions.")),
    },
    lazy("Dealing"): {
        "dealer": (lazy("The House"), lazy("Deal a round.")),
        "busy_dealer": (lazy("Busy Night"), lazy("Deal to three players or more.")),
        "dealers_natural": (lazy("House Special"), lazy("Deal yourself a blackjack.")),
        "sweep": (lazy("Clean Sweep"), lazy("As dealer, beat every hand of two players or more.")),
        "bluff": (lazy("Poker Face"), lazy("Bluff about your hole card.")),
        "winning_bluff": (lazy("Con Artist"), lazy("Bluff, and beat every hand.")),
    },
    lazy("Together"): {
        "all_win": (lazy("Hot Table"), lazy("Be one of three players or more who all win.")),
        "teamwork": (lazy("Teamwork"), lazy("Share in the week's goal.")),
        "contender": (lazy("Contender"), lazy("Play a tournament to its end.")),
        "prize": (lazy("In the Money"), lazy("Win chips in a tournament.")),
        "champion": (lazy("Champion"), lazy("Earn a title in a tournament.")),
    },
}
ACHIEVEMENTS = {key: Achievement(*line) for group in GROUPS.values() for key, line in group.items()}
