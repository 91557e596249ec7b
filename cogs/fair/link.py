"""The button that opens a shoe's proof in the browser."""

from collections.abc import Mapping
from typing import Any

from discord import ui

from bot.runtime.language import say_as
from bot.verify_page import proof_link
from cogs.kit.layout import Item


def check_button(verify_url: str, proof: Mapping[str, Any]) -> Item:
    """Show the proof's file beside it: for a shoe too long for a link, the page asks for that."""
    return ui.Button(label=say_as("button", "Check this shoe"), url=proof_link(verify_url, proof))
