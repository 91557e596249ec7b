import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from blackjack.cards import DECK
from blackjack.errors import Malformed
from blackjack.moves import Move
from blackjack.record import MAX_RECORD_LENGTH, Record
from blackjack.round import Phase
from blackjack.rules import CHOICES
from bot.cli import app

SPLIT = {
    "rules": {"hit_soft_17": True},
    "bets": [5],
    "cards": ["8S", "6D", "8H", "AC", "3C", "KH", "9D", "2S"],
    "moves": ["split", "double", "stand"],
}
ANSWER = {
    "dealer": ["6D", "AC", "2S"],
    "seats": [
        {
            "net": "5",
            "hands": [
                {"cards": ["8S", "3C", "9D"], "outcome": "win"},
                {"cards": ["8H", "KH"], "outcome": "lose"},
            ],
        }
    ],
}


def replay(content, *options):
    return CliRunner().invoke(app, ["replay", "-", *options], input=content, catch_exceptions=False)


def test_a_record_is_answered_in_json_or_told():
    result = replay(json.dumps(SPLIT | {"note": "ignored"}), "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, ANSWER)
    assert "8S 3C 9D (20), doubled: win +10" in replay(json.dumps(SPLIT)).stdout


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_a_line_of_exactly_the_limit_is_played(end):
    assert json.loads(replay(json.dumps(SPLIT).rjust(MAX_RECORD_LENGTH) + end, "--json").stdout) == ANSWER


def test_an_empty_file_says_so():
    result = replay("\n", "--json")
    assert (result.exit_code, result.stdout) == (0, "") and "no records" in result.stderr


def test_a_file_as_windows_saves_it(tmp_path):
    file = tmp_path / "rounds.jsonl"
    file.write_bytes(f"\ufeff{json.dumps(SPLIT)}\r\n\r\n{json.dumps(SPLIT)}".encode())
    result = CliRunner().invoke(app, ["replay", str(file), "--json"])
    assert [json.loads(line) for line in result.stdout.splitlines()] == [ANSWER, ANSWER]

    file.write_text(json.dumps(SPLIT), encoding="utf-16")
    result = CliRunner().invoke(app, ["replay", str(file), "--json"])
    assert result.exit_code == 1 and "not UTF-8" in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"moves": ["split", "split"]}, "move 2 (split) is illegal"),
        ({"moves": ["split"]}, "moves missing"),
        ({"moves": ["stand", "stand"]}, "moves left over"),
        ({"moves": ["fold"]}, "'fold' is not a move"),
        ({"cards": ["8S", "6D"]}, "too few cards"),
        ({"cards": ["1S"]}, "'1S' is not a card"),
        ({"bets": [7.5]}, "whole numbers"),
        ({"bets": [0]}, "whole numbers"),
        ({"bets": [True]}, "whole numbers"),
        ({"bets": [1] * 8}, "1 to 7 seats"),
        ({"side_bets": [1]}, "needs the rule side_bet"),
        ({"side_bets": [0, 0]}, "one entry for each seat"),
        ({"rules": {"jokers": True}}, "unknown rule 'jokers'"),
        ({"rules": {"decks": 9}}, "decks must be a whole number from 1 to 8"),
        ({"rules": {"surrender": 1}}, "surrender must be false or true"),
        ("[]", "one JSON object"),
        ("{", "not valid JSON"),
        ("[", "Each line must be one whole record"),
        pytest.param("[" * 50_000, "too deep", id="deep"),
        pytest.param("x" * 300_000, "too long", id="long"),
        pytest.param(" " * (MAX_RECORD_LENGTH + 1) + json.dumps(SPLIT), "too long", id="after spaces"),
        pytest.param(json.dumps(SPLIT).ljust(MAX_RECORD_LENGTH + 1), "too long", id="before spaces"),
    ],
)
def test_a_bad_line_names_its_cause_and_the_others_still_run(line, cause):
    bad = line if isinstance(line, str) else json.dumps(SPLIT | line)
    result = replay(f"{bad}\n{json.dumps(SPLIT)}\n", "--json")
    error, answer = map(json.loads, result.stdout.splitlines())
    assert cause in error["error"] and answer == ANSWER and result.exit_code == 1


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)
NEARLY_RIGHT = st.fixed_dictionaries(
    {
        "bets": st.lists(st.integers(1, 9), min_size=1, max_size=2),
        "cards": st.lists(st.sampled_from([str(card) for card in DECK]), min_size=8),
        "moves": st.lists(st.sampled_from(Move), max_size=2),
    }
)
DAMAGE = st.dictionaries(
    st.sampled_from(["rules", "bets", "side_bets", "cards", "moves"]),
    ANY_JSON | st.dictionaries(st.sampled_from(list(CHOICES)), ANY_JSON),
    max_size=1,
)


@given(st.text() | ANY_JSON.map(json.dumps) | st.builds(lambda a, b: json.dumps(a | b), NEARLY_RIGHT, DAMAGE))
def test_any_line_is_played_or_cleanly_refused(line):
    try:
        assert Record.from_line(line).replay().phase is Phase.SETTLE
    except Malformed as error:
        assert 0 < len(str(error)) < 300
