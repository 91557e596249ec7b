import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from blackjack.amounts import parse_amount
from blackjack.chips import CHIP, MAX_AMOUNT, format_chips
from blackjack.errors import Refused, Why

HAS = 500_150

# Forms that other bots accept or misread. The right values are model-labelled.
SPELLINGS = {
    "100": 100, " 100 ": 100, "1,000": 1000, "1 000": 1000, "1.000": 1000, "1k": 1000, "1.5k": 1500,
    "1,5k": 1500, "0.002m": 2000, "2e3": 2000, "$100": 100, "100 chips": 100, "all": 5001, "all in": 5001,
    "max": 5001, "half": 2500, "10%": 500, "min": 1, "0": 0, "-5": -5, "6k": 6000, "200%": 10_003,
    "ALL  IN": 5001, "1.5 K": 1500, "1\u202f000": 1000, "１００": 100, "1'000": 1000, "1.250k": 1250,
    "1,000,000": 1_000_000, "1.000,00": 1000, "1,000.00": 1000, "100.0": 100, "12.5%": 625, "+5": 5,
    ".5k": 500, "1b": 10**9, "1 000k": 10**6, "1,000.5k": 1_000_500, "0,250k": 250, "33,333%": 1667,
}  # fmt: skip
REFUSED = {
    Why.NOT_WHOLE: ["7.5", "1,5", "1.0005k", "1e-999999999", "0.500", "1.500e0"],
    Why.AMBIGUOUS_AMOUNT: ["1,000k", "1.000k", "1,250k", "2,500 K", "1,000m", "1,000e3", "1,000%"],
    Why.TOO_LARGE: ["1e999999999", "1000000001", "2b"],
    Why.NOT_AN_AMOUNT: ["1k5", "10 10", "nan", "inf", "", "k", "1,00,0", "1.000.00", "0x10", "9" * 5000],
    Why.NOT_PLAIN_DIGITS: ["10²", "2³k", "10₂", "1⑩", "1½", "⒈5k"],
}


@pytest.mark.parametrize(("typed", "chips"), SPELLINGS.items())
def test_spellings(typed, chips):
    assert parse_amount(typed, has=HAS) == chips * CHIP


@pytest.mark.parametrize(
    ("typed", "why"), [(text, why) for why in REFUSED for text in REFUSED[why]], ids=lambda v: str(v)[:20]
)
def test_refusals(typed, why):
    with pytest.raises(Refused) as refusal:
        parse_amount(typed, has=HAS)
    assert refusal.value.why is why


def test_all_and_min_follow_the_limits():
    limits = {"has": HAS, "least": 25 * CHIP, "most": 500 * CHIP}
    assert [parse_amount(word, **limits) for word in ("all", "min")] == [500 * CHIP, 25 * CHIP]


@given(st.text() | st.text("0123456789.,' _-+ekmb%$٣²½", max_size=45))
@example("٣")
def test_any_text_is_whole_chips_or_a_refusal(typed):
    try:
        amount = parse_amount(typed, has=HAS)
    except Refused as refusal:
        assert refusal.why in REFUSED
    else:
        assert amount % CHIP == 0 and abs(amount) <= MAX_AMOUNT


@given(st.integers(1, MAX_AMOUNT // CHIP), st.booleans())
def test_what_the_bot_writes_can_be_typed_back(chips, grouped):
    assert parse_amount(format_chips(chips * CHIP, grouped=grouped), has=0) == chips * CHIP


@pytest.mark.parametrize(
    ("amount", "text"), [(750, "7.5"), (0, "0"), (-50, "-0.5"), (1005, "10.05"), (10_000, "100")]
)
def test_amounts_are_written_without_trailing_zeros(amount, text):
    assert format_chips(amount) == text
