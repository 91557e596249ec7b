"""The table's whole message: text, picture and buttons."""

from discord import ui

from blackjack.view import Stage, TableView
from bot.service.public_table import PublicTable
from cogs.kit import layout
from cogs.kit.layout import CLOSED, FELT, MAX_TEXT, Item, Layout
from cogs.picture import TABLE_FILE, describe_table
from cogs.table import words
from cogs.table.buttons import button_rows
from cogs.table.hands import seat_lines


def table_message(table: PublicTable, view: TableView, picture: bytes | None) -> Layout:
    private = table.owner_id is not None
    heading, fairness = words.heading(view, private=private), words.fairness(view)
    hands, prompt = "\n".join(seat_lines(view)), words.prompt(view, private=private)
    news = [words.notice(notice, view.terms) for notice in view.notices]

    # Seven seats of long split hands come near Discord's limit. The oldest news gives way first.
    room = MAX_TEXT - len(heading) - len(fairness) - len(prompt)
    if len(hands) + sum(len(line) + 1 for line in news) > room:
        hands = hands.replace("` `", " ")[:room]
    while len(hands) + sum(len(line) + 1 for line in news) > room:
        news.pop(0)

    gallery: list[Item] = []
    if picture and view.round:
        gallery.append(layout.picture(TABLE_FILE, describe_table(view.round)))
    return Layout(
        heading,
        *gallery,
        hands,
        fairness,
        ui.Separator(),
        "\n".join([*news, prompt]),
        # Last, because a chat is anchored at its bottom: text that grows must not move the buttons.
        *button_rows(table.id, view, private=private),
        files={TABLE_FILE: picture} if picture else None,
        colour=CLOSED if view.stage is Stage.CLOSED else FELT,
    )
