"""The coach: exact expected values, and the chart, house edge and grades that follow from them.

Every function is pure and safe in any thread. The first call for a set of rules can take half a second.
"""

from blackjack.coach.advice import Advice, advise, advise_insurance
from blackjack.coach.edge import house_edge, side_bet_edge
from blackjack.coach.grading import Decision, grade
from blackjack.coach.strategy import UP_CARDS, Chart, Kind, Row, chart, chart_move

__all__ = [
    "UP_CARDS",
    "Advice",
    "Chart",
    "Decision",
    "Kind",
    "Row",
    "advise",
    "advise_insurance",
    "chart",
    "chart_move",
    "grade",
    "house_edge",
    "side_bet_edge",
]
