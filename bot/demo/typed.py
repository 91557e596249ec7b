"""A command typed or pasted whole, such as `/blackjack start bet:100`. simcord would send it as chat."""

import re
from collections.abc import Mapping, Sequence

from bot.demo.state import Json


class NotUnderstood(Exception):
    """A sentence for whoever typed the command."""


def read_command(text: str, commands: Sequence[Json], member_ids: Mapping[str, int]) -> Json | None:
    """The action that runs `text`, or None if it is chat. `commands` is the preview's list of them."""
    text = " ".join(text.strip().strip("`").split())
    if not text.startswith("/"):
        return None
    for command in commands:
        if typed := re.fullmatch(rf"/{re.escape(command['invocation'])}( .*|)", text, re.I):
            return {
                "kind": "run_command",
                "command_id": command["commandId"],
                "path": command["path"],
                "schema_fingerprint": command["schemaFingerprint"],
                "options": _read_options(typed[1], command, member_ids),
            }
    raise NotUnderstood("You have no such command. Type / to see the list.")


def _read_options(text: str, command: Json, member_ids: Mapping[str, int]) -> Json:
    options = {option["name"]: option for option in command["options"]}
    unnamed, *named = re.split(f" ({'|'.join(options)}) ?:", text, flags=re.I) if options else [text]
    typed = {name.lower(): value.strip() for name, value in zip(named[::2], named[1::2], strict=True)}
    if unnamed := unnamed.strip():
        if not options:
            raise NotUnderstood(f"/{command['invocation']} takes no options.")
        first = next(iter(options))
        if ":" in unnamed or first in typed:
            raise NotUnderstood(f"The options of /{command['invocation']} are: {', '.join(options)}.")
        typed[first] = unnamed
    for name, option in options.items():
        if option["required"] and not typed.get(name):
            raise NotUnderstood(f"/{command['invocation']} needs the option {name}.")
    return {name: _read_value(value, options[name], member_ids) for name, value in typed.items() if value}


def _read_value(text: str, option: Json, member_ids: Mapping[str, int]) -> object:
    choices: Json = {choice["name"]: str(choice["value"]) for choice in option["choices"]}
    if option["type"] == "boolean":
        choices = {"True": True, "False": False}
    elif option["type"] == "user":
        choices = {name: str(id_) for name, id_ in member_ids.items()}
    if not choices:
        return text
    for name, value in choices.items():
        if text.removeprefix("@").lower() in (name.lower(), str(value).lower()):
            return value
    raise NotUnderstood(f"The option {option['name']} is one of: {', '.join(choices)}.")
