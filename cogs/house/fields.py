"""The controls of the settings' forms."""

from collections.abc import Collection, Iterable, Mapping

import discord
from discord import ChannelType, ui

from blackjack.amounts import MAX_TYPED
from bot.runtime.language import declared_text, digits, lazy, say
from bot.service.errors import Rejected
from bot.service.house.settings import bounds
from cogs.house.section import Exists
from cogs.kit.drafts import answers_in
from cogs.kit.layout import Item, field
from cogs.kit.permissions import missing_to_post, permission_titles
from cogs.kit.reply import Reply
from db.guilds import HouseSettings
from db.settings import Duration, Number

# What the bot needs in a channel, besides posting, for pictures and for tables in threads.
FOR_TABLES = ("attach_files", "create_public_threads", "send_messages_in_threads")


def number_field(setting: Number, value: int | None, **options: object) -> Item:
    label = declared_text("form label", setting.label)
    hint = declared_text("form hint", setting.hint, **bounds(setting.least, setting.most))
    if isinstance(setting, Duration) and value is not None:
        # A stored value that the menu lacks stays on offer.
        choices = {str(each): str(each) for each in sorted({*setting.choices, value})}
        return menu_of(setting.key, label, choices, str(value), hint)
    typed = None if value is None else as_typed(setting, value)
    options.setdefault("required", not setting.optional)
    return field(setting.key, label, hint=hint, default=typed, max_length=MAX_TYPED, **options)


def as_typed(setting: Number, value: int) -> str | None:
    whole = value // setting.scale
    return None if setting.optional and whole == setting.most else digits(f"{whole:,}")


def one_of(name: str, label: str, labels: Mapping[str, str], now: str, hint: str | None = None) -> Item:
    options = [
        discord.RadioGroupOption(label=text, value=value, default=value == now)
        for value, text in labels.items()
    ]
    return ui.Label(text=label, description=hint, component=ui.RadioGroup(custom_id=name, options=options))


def menu_of(name: str, label: str, labels: Mapping[str, str], now: str, hint: str | None = None) -> Item:
    options = [
        discord.SelectOption(label=text, value=value, default=value == now) for value, text in labels.items()
    ]
    return ui.Label(text=label, description=hint, component=ui.Select(custom_id=name, options=options))


def any_of(
    name: str, label: str, labels: Mapping[str, str], ticked: Collection[str], hint: str | None = None
) -> Item:
    options = [
        discord.CheckboxGroupOption(label=text, value=value, default=value in ticked)
        for value, text in labels.items()
    ]
    boxes: Item = ui.CheckboxGroup(
        custom_id=name, options=options, required=False, min_values=0, max_values=len(options)
    )
    return ui.Label(text=label, description=hint, component=boxes)


def switch_lines(labels: Mapping[str, str], ticked: Collection[str]) -> list[str]:
    lines = {True: lazy("*On:* {switches}"), False: lazy("*Off:* {switches}")}
    named = {state: [text for key, text in labels.items() if (key in ticked) is state] for state in lines}
    return [lines[state](switches=", ".join(names)) for state, names in named.items() if names]


def channel_field(label: str, hint: str, placeholder: str, channel_id: int | None, exists: Exists) -> Item:
    menu: Item = ui.ChannelSelect(
        custom_id="channel",
        channel_types=[ChannelType.text, ChannelType.news],
        placeholder=placeholder,
        required=False,
        min_values=0,
        default_values=preselected(channel_id, exists),
    )
    return ui.Label(text=label, description=hint, component=menu)


def role_field(
    name: str,
    label: str,
    picked: Iterable[int] = (),
    *,
    hint: str | None = None,
    placeholder: str | None = None,
    most: int = 1,
) -> Item:
    menu: Item = ui.RoleSelect(
        custom_id=name,
        placeholder=placeholder,
        required=False,
        min_values=0,
        max_values=most,
        default_values=[discord.Object(role_id) for role_id in picked],
    )
    return ui.Label(text=label, description=hint, component=menu)


def exists_for(reply: Reply) -> Exists:
    guild = reply.bot.get_guild(reply.caller.guild_id)
    return lambda id_: bool(reply.bot.get_channel(id_) or (guild and guild.get_role(id_)))


def preselected(id_: int | None, exists: Exists) -> list[discord.Object]:
    return [discord.Object(id_)] if id_ and exists(id_) else []


def picked_id(reply: Reply, name: str) -> int | None:
    return next(map(int, answers_in(reply).get(name, [])), None)


def check_channel(reply: Reply, channel_id: int, *also: str) -> None:
    """The bot must be able to post there, and have the permissions `also`."""
    guild = reply.interaction.guild
    channel = guild.get_channel(channel_id) if guild else None
    if not isinstance(channel, discord.TextChannel):
        raise Rejected(say("Pick a text channel for me to post in."))
    if missing := missing_to_post(channel, channel.permissions_for(channel.guild.me), *also):
        titles = permission_titles(missing)
        raise Rejected(say("I need {permissions} in {channel}.", permissions=titles, channel=channel.mention))


def check_tables_allowed(settings: HouseSettings, channel_id: int) -> None:
    if settings.channels and channel_id not in settings.channels:
        barred = lazy("Tables may not open in {channel}. Pick a channel that **Tables** allows.")
        raise Rejected(barred(channel=f"<#{channel_id}>"))
