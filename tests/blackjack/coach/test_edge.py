import pytest

from blackjack.coach import house_edge, side_bet_edge
from tests.blackjack.coach.figures import reference, rules_of


@pytest.mark.parametrize("row", reference("house_edge"), ids=lambda row: " ".join(row.values()))
def test_the_house_edge_matches_the_analyser(row):
    tolerance = 0.002 if int(row["decks"]) <= 2 else 0.0001
    assert 100 * house_edge(rules_of(row)) == pytest.approx(float(row["edge_pct_best_play"]), abs=tolerance)


@pytest.mark.parametrize(("decks", "edge_pct"), [(6, 4.6210), (1, 18.2081)])
def test_the_side_bets_edge(decks, edge_pct):
    assert 100 * side_bet_edge(decks) == pytest.approx(edge_pct, abs=5e-5)
