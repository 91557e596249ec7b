import csv
import io

from bot.service.balances import PREVIEW_SECONDS
from db import imports
from tests.support.stacking import WIN

STRANGER = 200000000000012345


def sheet(*rows):
    lines = (f"'{getattr(user, 'id', user)},{chips}" for user, chips in rows)
    return "\n".join(["user_id,balance", *lines]).encode()


async def preview(office, content, **options):
    await office.house("import", file=("bank.csv", content), **options)
    return office.club.messages(office.club.admin)[-1]


async def bring_over(office, content):
    shown = await preview(office, content)
    await office.club.click(office.club.admin, "Import", shown)
    return office.club.text(shown)


async def test_a_preview_then_one_confirmation_sets_bankrolls(club, office):
    await office.play(club.alice, 100, WIN)
    content = sheet((club.alice, 500), (club.bob, 90_000), (STRANGER, 0)) + b"\n1.23457E+17,5\n@everyone`,5"
    shown = await preview(office, content + b"\nx,5" * 3, scale="1/2", cap="5k")
    text = club.text(shown)
    assert "3 members · 5,250 chips" in text and f"<@{club.bob.id}> · 5,000" in text
    assert "× 1/2 · 1 capped at 5,000" in text
    assert "A spreadsheet has rounded the id" in text and "Row 5 `1.23457E+17`" in text
    assert b"Row 6: ?everyone?" in club.files(shown)["skipped.txt"]
    assert await club.chips(club.alice) == 1100

    await club.restart()
    confirm = club.id_of("Import 3 members", shown)
    clicks = await club.clicks((club.admin, confirm), (club.admin, confirm), message=shown)
    assert "this did nothing" in club.told(clicks[1])
    assert (await club.chips(club.alice), await club.chips(club.bob)) == (250, 5000)
    assert "imported" in await office.ledger(club.alice) and "Ada" in await office.ledger(club.bob)
    after = await office.rows()
    assert ({tally.profit for tally in after["tallies"]}, after["import_rows"]) == ({10_000}, [])
    await club.slash(club.bob, "balance")
    assert (await office.account(club.bob))[2:4] == ("Bob", 500_000)


async def test_the_same_file_twice_changes_nothing(club, office):
    content = sheet((club.alice, 500), (club.admin, 0))
    assert "Bankrolls changed: 2" in await bring_over(office, content)
    before = await office.rows()
    assert "Bankrolls changed: 0" in await bring_over(office, content)
    after = await office.rows()
    assert (after["transfers"], after["accounts"]) == (before["transfers"], before["accounts"])


async def test_a_stake_counts_toward_the_bankroll_and_is_never_touched(club, office):
    for member, imported, after_winning in ((club.alice, 300, 400), (club.bob, 40, 200)):
        club.stack(WIN)
        await club.slash(member, "blackjack solo", bet="100")
        await bring_over(office, sheet((member, imported)))
        assert await club.in_play() == 100
        await club.click(member, "Stand")
        assert await club.chips(member) == after_winning


async def test_breaks_hold_and_the_deleted_stay_deleted(club, office):
    await office.take_break(club.alice, "day")
    for member in (club.bob, club.carol):
        await club.slash(member, "balance")
    await office.delete(club.bob)
    shown = await preview(office, sheet((club.alice, 5), (club.bob, 6), (club.carol, 7)))
    assert "asked for their data to be deleted" in club.text(shown)
    assert (await office.export(club.carol))["waiting_import"] == [{"amount": "7"}]
    await office.delete(club.carol)
    await club.click(club.admin, "Import", shown)
    assert "1 member · 5 chips" in club.text(shown)
    assert await office.traces(club.bob) == await office.traces(club.carol) == set()
    assert "on a break" in club.told(await club.start(club.alice, 1))


async def test_a_preview_is_for_admins_and_lapses(club, office):
    first = await preview(office, sheet((club.alice, 5)))
    second = await preview(office, sheet((club.alice, 6)))
    assert "this did nothing" in club.told(await club.click(club.admin, "Import", first))
    [refused] = await club.clicks((club.bob, club.id_of("Import", second)), message=second)
    assert "Manage Server" in club.told(refused)
    await club.restart(downtime=PREVIEW_SECONDS)
    assert await office.traces(club.alice) == set()
    [late] = await club.clicks((club.admin, club.id_of("Import", second)), message=second)
    assert "this did nothing" in club.told(late)


async def test_a_file_with_nothing_to_import_has_no_button(club, office):
    assert "Nothing was imported. I found no ids" in club.text(await preview(office, b"hello"))
    shown = await preview(office, b"user_id,balance\n2E+17,5")
    assert "Nothing to import" in club.text(shown) and club.buttons(shown) == {}
    assert "Row 2 `2E+17`" in club.text(shown) and not club.files(shown)


async def test_an_export_holds_no_formula_and_imports_again(club, office, monkeypatch):
    monkeypatch.setattr(imports, "_READ_AT_ONCE", 2)
    for name in ("=1+1", "@SUM(A1)", "a;-2", 'Zoë, "Z"'):
        await club.slash(club.member(name), "balance")
    await club.set_chips(club.admin, 7.5)
    exported = await office.house("export")
    assert "5 members" in club.told(exported)
    content = club.files(exported.response)["balances.csv"]
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert {row["name"] for row in rows} == {"'=1+1", "'@SUM(A1)", "a;'-2", 'Zoë, "Z"', "Ada"}
    assert rows[-1] == {"user_id": f"'{club.admin.id}", "name": "Ada", "balance": "7.5"}
    assert "5 members · 4,007.5 chips\n-# Bankrolls changed: 0" in await bring_over(office, content)
