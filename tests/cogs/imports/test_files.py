"""What is read from each kind of file. The shapes are the other bots', with made-up values."""

import json
import random
from fractions import Fraction

import pytest

from blackjack.chips import CHIP
from cogs.imports.files import MAX_BYTES, MAX_ROWS, Unreadable, read_content
from cogs.imports.plan import Conversion, Skip, make_plan

# Neither survives a float.
A, B, SERVER = 200000000000012345, 1200000000000054321, 300000000000000007
BOTH = {A: 1050, B: 7}
USERS = [
    {"rank": "1", "user_id": str(A), "cash": 150, "bank": 900, "total": 1050},
    {"rank": "2", "user_id": B, "cash": -3, "bank": 10, "total": 7},
]
ACCOUNTS = {A: {"name": "a", "balance": 1050, "created_at": 0}, B: {"name": "b", "balance": 7.0}}
OTHERS = {A: {"balance": 1}}


def plan_of(content, scale=None, cap=None, **answers):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    source = read_content(text.encode() if isinstance(text, str) else text, SERVER)
    return make_plan(source, SERVER, Conversion.parse(scale, cap, **answers))


def chips_in(plan):
    return {user: Fraction(chips, CHIP) for user, chips in plan.bankrolls.items()}


@pytest.mark.parametrize(
    "content",
    [
        USERS,
        {"users": USERS, "total_pages": 1},
        [{"users": [user], "total_pages": 2} for user in USERS],
        {"384734293238749": {"GLOBAL": {"is_global": False}, "MEMBER": {1: OTHERS, SERVER: ACCOUNTS}}},
        {"384734293238749": {"MEMBER": {SERVER: ACCOUNTS}, "USER": OTHERS}},
        {"384734293238749": {"GLOBAL": {"is_global": True}, "MEMBER": {SERVER: OTHERS}, "USER": ACCOUNTS}},
        {1: OTHERS, SERVER: ACCOUNTS},
        f"user_id,balance\n{A},1050\n{B},7",
        f"{A},1050\n{B},7\n",
        f"\ufeffOur bank\r\n\r\nName;User ID;Balance\r\nZoë;'{A};1.050,00\r\n;;\r\nb;<@{B}>;7\r\n",
        f'Name\tID\tCash\tBank\nZoë\t="{A}"\t$50\t1 000\nb\t{B}\t7\t\n'.encode("utf-16"),
        f"name,user_id,balance\nZoë,{A},1050\nb,{B},7".encode("cp1252"),
        f"Server {SERVER}, today\nuser_id|balance\n{A}|1050\n{B}|7",
        f"{A};1.050,00\n{B};7",
        f"{SERVER},{A},1050\n{SERVER},{B},7",
        f"id,user,rank,level,Guthaben\n1,{A},1,30,1050\n2,{B},2,4,7",
        f"bank,wallet,guild_id,user_id\n900,150,{SERVER},{A}\n0,7,{SERVER},{B}",
        f"{A}.0,ann,1050.0\n{B}.0,bob,7.0",
        f"user_id,balance\n{A},１，０５０．０\n{B},７",
        {"users": {A: 1050, B: 7}},
        [{"user": {"id": A, "name": "a"}, "coins": 1050}, {"user": {"id": B}, "coins": 7}],
    ],
)
def test_each_shape_gives_the_same_balances(content):
    plan = plan_of(content)
    assert (chips_in(plan), plan.skipped, plan.notes) == (BOTH, [], [])


@pytest.mark.parametrize("key", ["total_pages", "totalPages"])
def test_a_missing_page_is_pointed_out(key):
    assert "more pages" in plan_of({"users": USERS, key: 3}).notes[0]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("1.23457E+17,5", Skip.ROUNDED_ID),
        ("2E+17,5", Skip.ROUNDED_ID),
        ("200000000000012000,5", Skip.ZEROS_ID),
        ("Bob,5", Skip.NOT_AN_ID),
        (f"{2**63},5", Skip.NOT_AN_ID),
        (f"{B},1,000", Skip.SPILLS),
        (f"{B},", Skip.NOT_A_NUMBER),
        (f"{B},NaN", Skip.NOT_A_NUMBER),
        (f"{B},-1", Skip.NEGATIVE),
        (f"{B},Infinity", Skip.TOO_LARGE),
        (f"{B},{2**63 - 1}", Skip.TOO_LARGE),
        (f"{A},1050", Skip.REPEATED),
    ],
)
def test_a_bad_row_is_skipped_with_its_reason(row, why):
    plan = plan_of(f"user_id,balance\n{A},1050\n{row}")
    assert chips_in(plan) == {A: 1050}
    assert plan.skipped == [(3, row.split(",")[0], why)]


def test_a_member_with_two_balances_gets_neither():
    plan = plan_of(f"user_id,balance\n{A},1\n{B},7\n{A},2")
    assert chips_in(plan) == {B: 7}
    assert sorted(plan.skipped) == [(2, str(A), Skip.CONFLICT), (4, str(A), Skip.CONFLICT)]


@pytest.mark.parametrize(
    ("content", "chips", "columns"),
    [
        ([{"user_id": str(A), "wallet": 500, "bank": 70}], 570, ["wallet", "bank"]),
        (f"user_id,cash,bank,balance\n{A},10,500,510", 510, ["balance"]),
        ({A: {"wallet": 500, "bank": 70}}, 570, ["wallet", "bank"]),
        ({A: 570}, 570, ["balance"]),
        (f"user_id,wallet,bank\n{A},500,70", 570, ["wallet", "bank"]),
        (f"{A},ann,570", 570, ["#3"]),
        (f"user_id;balance\n{A};1.234,50 €".encode("cp1252"), 1234.5, ["balance"]),
        ({SERVER: {A: {"name": "7", "balance": 120, "created_at": "2017-01-02 03:04:05"}}}, 120, ["balance"]),
        ({A: 1.125}, Fraction(112, 100), ["balance"]),
        ({A: 1_000_000_001.5}, 1_000_000_001.5, ["balance"]),
    ],
)
def test_the_columns_that_hold_the_money_are_added_up_once(content, chips, columns):
    plan = plan_of(content)
    assert (chips_in(plan), plan.columns, plan.skipped) == ({A: chips}, columns, [])


def test_another_servers_row_is_skipped():
    plan = plan_of(f"user_id,guild_id,balance\n{A},{SERVER},500\n{B},300000000000000001,90000")
    assert (chips_in(plan), plan.skipped) == ({A: 500}, [(3, str(B), Skip.OTHER_SERVER)])


@pytest.mark.parametrize(
    ("encoding", "letters"),
    [("gbk", "王李张刘陈杨黄赵伟芳娜敏静丽强磊"), ("shift_jis", "佐藤鈴木高橋さくらソ表ポカ")],
)
def test_chinese_and_japanese_names_do_not_hide_the_balances(encoding, letters):
    chance = random.Random(1)
    for _ in range(100):
        a, b = ("".join(chance.choices(letters, k=chance.randint(1, 5))) for _ in "ab")
        assert chips_in(plan_of(f"user_id,name,balance\n{A},{a},1050\n{B},{b},7\n".encode(encoding))) == BOTH


@pytest.mark.parametrize(
    ("content", "named", "answer", "chips"),
    [
        (f"user_id,balance,bank\n{A},510,500", "`balance`, `bank`", "Balance", 510),
        (f"user_id,balance,savings\n{A},500,70", "`balance`, `savings`", "balance + savings", 570),
        (f"user_id,cash,bank,total\n{A},1,2,9", "`cash`, `bank`, `total`", "cash,bank", 3),
        (f"user_id,cash,bank,total\n{A},1,5k,1", "`cash`, `bank`, `total`", "cash", 1),
        (f"user_id,cash,bank,total\n{A},1,2,\nBob,1,2,3", "`cash`, `bank`, `total`", "cash+bank", 3),
        (f"user_id,coins,vault\n{A},1,5k", "`coins`, `vault`", "coins+coins", 1),
        (f"{A},500,70", "`#2`, `#3`", "#2+3", 570),
        ({A: {"wallet": 500, "bank": {"coins": 70}}}, "`wallet`, `bank.coins`", "wallet+bank.coins", 570),
    ],
)
def test_money_that_could_be_left_out_or_counted_twice_is_asked_about(content, named, answer, chips):
    with pytest.raises(Unreadable, match=f"Any of {named} may hold money"):
        plan_of(content)
    assert chips_in(plan_of(content, columns=answer)) == {A: chips}
    with pytest.raises(Unreadable, match=f"`gems` is not one of the columns {named}"):
        plan_of(content, columns="gems")


def test_the_other_rows_tell_thousands_from_decimals():
    assert chips_in(plan_of(f"id;balance\n{A};1.250\n{B};7,5"))[A] == 1250
    assert chips_in(plan_of(f"id;balance\n{A};1.250\n{B};7.5"))[A] == 1.25


@pytest.mark.parametrize("others", [f"{B};7", f"{B};7.5\n{B + 1};7,5"])
def test_a_number_that_the_other_rows_do_not_settle_is_asked_about(others):
    content = f"id;balance\n{A};1.250\n{others}"
    with pytest.raises(Unreadable, match=r"In row 2, `1\.250` could be thousands or a decimal"):
        plan_of(content)
    assert [chips_in(plan_of(content, decimal=mark))[A] for mark in ("comma", "point")] == [1250, 1.25]


@pytest.mark.parametrize("scale", ["0.1", "0,1", "1/10", "10%", "x0.1"])
def test_balances_are_scaled_and_then_capped(scale):
    plan = plan_of([*USERS, {"user_id": str(B + 1), "total": "Infinity"}], scale, "100")
    assert (chips_in(plan), plan.capped) == ({A: 100, B: Fraction(7, 10), B + 1: 100}, {A, B + 1})


@pytest.mark.parametrize(("scale", "cap"), [("0", None), ("-1", None), ("1,000", None), (None, "half")])
def test_a_bad_scale_or_cap_is_refused(scale, cap):
    with pytest.raises(Unreadable, match="The scale is" if scale else "The cap is"):
        Conversion.parse(scale, cap)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no Discord ids"),
        ('```json\n[{"user_id": "1"}]\n```', "broken at line 1, column 1"),
        (f'// Saved today\n[{{"rank": "1", "user_id": "{A}", "total": 5}}]', "broken at line 1, column 1"),
        (b"\x89PNG\r\n\x1a\n\0\0", "no Discord ids"),
        ("user_id,balance\n", "no Discord ids"),
        (f"user_id,level\n{A},5", "no Discord ids with balances"),
        (f"user_id,balance,balance\n{A},1,2", "`balance` is there twice"),
        (f"from,to,balance\n{A},{B},2", "Each of `from`, `to` holds ids"),
        ('[{"user_id": ', "broken at line 1"),
        ('{"a": 1, "a": 2}', "`a` is there twice"),
        ({SERVER + 1: ACCOUNTS}, "for this server"),
        ({"384734293238749": {"MEMBER": {SERVER + 1: ACCOUNTS}}}, "for this server"),
        ({A: 10**16, B: 1}, "more chips than a server can hold"),
        (b"PK\3\4", "Save the sheet as CSV"),
        (b"SQLite format 3\0", "holecard import"),
    ],
)
def test_another_kind_of_file_is_refused(content, message):
    with pytest.raises(Unreadable, match=message):
        plan_of(content)


def test_a_file_past_a_limit_is_refused():
    with pytest.raises(Unreadable, match="over 32 MB"):
        plan_of(bytes(MAX_BYTES + 1))
    with pytest.raises(Unreadable, match="over 200,000 rows"):
        plan_of("id,chips\n" + f"{A},1\n" * (MAX_ROWS + 1))
    with pytest.raises(Unreadable, match="over 2,500,000 values"):
        plan_of("[" + "[]," * 1_250_000 + "[]]")


def test_a_long_cell_is_no_balance_unless_it_is_only_padded():
    plan = plan_of([{"user_id": A, "total": f"1{' ' * 300}$"}, {"user_id": B, "total": f"7{' ' * 300}"}])
    assert (chips_in(plan), plan.skipped) == ({B: 7}, [(1, str(A), Skip.NOT_A_NUMBER)])


@pytest.mark.parametrize("amount", ["R$ 500", "US$500", "USD 500"])
def test_a_column_with_its_currency_in_letters_is_not_left_out_in_silence(amount):
    with pytest.raises(Unreadable, match="Any of `carteira`, `bank` may hold money"):
        plan_of(f"user_id,carteira,bank\n{A},{amount},70")
