"""What was entered in a form that was refused, so that the form can be offered again, filled in."""

import discord
from discord import ui

from cogs.kit.reply import Reply

# What was typed, or each thing that was ticked or picked, by field name.
Answers = dict[str, list[str]]

MAX_DRAFTS = 256


def answers_in(reply: Reply) -> Answers:
    labels = reply.data["components"]
    controls = [label["component"] for label in labels if "component" in label]
    return {
        control["custom_id"]: [control["value"]] if control.get("value") else control.get("values") or []
        for control in controls
    }


class Drafts:
    """The latest few, in memory: a button's id is too short for them."""

    def __init__(self) -> None:
        self._kept: dict[int, Answers] = {}

    def keep(self, reply: Reply) -> int:
        """Keep the answers of a form that was sent, and give the draft's id."""
        self._kept[reply.interaction.id] = answers_in(reply)
        if len(self._kept) > MAX_DRAFTS:
            del self._kept[next(iter(self._kept))]
        return reply.interaction.id

    def fill_in(self, form: ui.Modal, draft: int) -> None:
        """If the draft has been lost, as in a restart, the form stays as it is."""
        answers = self._kept.get(draft, {})
        for control in form.walk_children():
            given = answers.get(getattr(control, "custom_id", ""))
            if given is None:
                continue
            if isinstance(control, ui.TextInput):
                control.default = "".join(given) or None
            elif isinstance(control, ui.ChannelSelect | ui.RoleSelect):
                control.default_values = [discord.Object(id_) for id_ in given]
            elif isinstance(control, ui.RadioGroup | ui.CheckboxGroup | ui.Select):
                for option in control.options:
                    option.default = option.value in given
