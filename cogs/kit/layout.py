"""Messages and forms. Their buttons hold no state but their ids, so all of them outlive a restart."""

import io
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.command_list import link_commands
from bot.runtime.language import lazy
from bot.runtime.signs import sign, signed_if_room, without_sign
from cogs.kit.rows import fitted

FELT, DANGER, CLOSED = 0x1E8E5A, 0xDA373C, 0x80848E
MAX_TEXT, _MAX_OPTION = 4000, 100
_NO_FILE = lazy(
    "Discord did not take the file. Try again, or ask an admin to allow me **Attach Files** here."
)

Item = ui.Item[Any]


def custom_id(route: str, *arguments: object) -> str:
    """Names an `on_click` handler and what to pass it. Posted buttons keep these for good."""
    return ":".join((route, *map(str, arguments)))


def button(
    label: str,
    route: str,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.secondary,
    enabled: bool = True,
) -> Item:
    identifier = custom_id(route, *arguments)
    return ui.Button(label=without_sign(label), style=style, disabled=not enabled, custom_id=identifier)


def row(*items: Item) -> Item:
    return ui.ActionRow(*items)


def picture(filename: str, alt_text: str) -> Item:
    return ui.MediaGallery(_attached(filename, alt_text))


def _attached(filename: str, alt_text: str) -> discord.MediaGalleryItem:
    return discord.MediaGalleryItem(f"attachment://{filename}", description=without_sign(alt_text))


class Picture(ui.MediaGallery[Any]):
    """A picture that brings its own file, and the `text` that takes its place if Discord refuses that."""

    def __init__(self, filename: str, content: bytes, alt_text: str, text: str) -> None:
        super().__init__(_attached(filename, alt_text))
        self.filename, self.content, self.text = filename, content, text


class Layout(ui.LayoutView):
    """One card of text and components. A file shows only if a component names it."""

    def __init__(
        self, *parts: str | Item, files: Mapping[str, bytes] | None = None, colour: int = FELT
    ) -> None:
        # What to show if Discord will not take the files. A message that can do better replaces this.
        self.as_text: Callable[[], Layout] = lambda: Layout(*map(_in_words, parts), colour=colour)
        super().__init__(timeout=None)
        items = [ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part != ""]
        self.add_item(ui.Container(*(each for item in items for each in fitted(item)), accent_colour=colour))
        self._prepare_texts()
        # A menu shows a symbol or a standard emoji, but a server's own as its code.
        _drop_sign(self.walk_children(), longer_than=0 if sign().startswith("<") else _MAX_OPTION)
        self.contents = {item.filename: item.content for item in items if isinstance(item, Picture)}
        self.contents.update(files or {})
        # Whom it pings when it is posted. An edit pings nobody.
        self.mentions = discord.AllowedMentions.none()
        self._sent: list[discord.File] = []
        # discord.py neither keeps nor dispatches a stopped view. Clicks go to the one dispatcher.
        self.stop()

    def _prepare_texts(self) -> None:
        texts = [item for item in self.walk_children() if isinstance(item, ui.TextDisplay)]
        for text in texts:
            text.content = link_commands(text.content)
        if self.content_length() > MAX_TEXT:
            for text in texts:
                text.content = without_sign(text.content)

    def files(self) -> list[discord.File]:
        """New ones each time, because sending uses a file up."""
        files = [discord.File(io.BytesIO(content), name) for name, content in self.contents.items()]
        self._sent += files
        return files

    def close(self) -> None:
        """Free the files now. discord.py ties them and the view in cycles, which are seldom collected."""
        self.contents = {}
        for file in self._sent:
            file.close()
            file.fp.close()


def _drop_sign(items: Iterable[Item], *, longer_than: int = 0) -> None:
    """From the texts of menus and fields, in which Discord reads no markdown."""

    def unsigned(text: str | None) -> Any:
        return text and signed_if_room(text, longer_than)

    for item in items:
        if isinstance(item, ui.Select | ui.RadioGroup | ui.CheckboxGroup):
            for option in item.options:
                option.label, option.description = unsigned(option.label), unsigned(option.description)
        elif isinstance(item, ui.Label):
            item.text, item.description = unsigned(item.text), unsigned(item.description)
        elif isinstance(item, ui.TextInput):
            item.default, item.placeholder = unsigned(item.default), unsigned(item.placeholder)


def _in_words(part: str | Item) -> str | Item:
    if isinstance(part, Picture):
        return part.text
    if isinstance(part, ui.MediaGallery):
        return f"-# {part.items[0].description}"
    return f"⚠️ {_NO_FILE()}" if isinstance(part, ui.File) else part


def field(name: str, label: str, *, hint: str | None = None, **options: Any) -> Item:
    """A text input for a `form`. Its answer is in `Reply.fields[name]`."""
    return ui.Label(text=label, description=hint, component=ui.TextInput(custom_id=name, **options))


def form(title: str, identifier: str, *fields: Item) -> ui.Modal:
    modal = ui.Modal(title=without_sign(title), custom_id=identifier)
    for item in fields:
        modal.add_item(item)
    _drop_sign(modal.walk_children())
    modal.stop()
    return modal
