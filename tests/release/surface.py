"""What programs can rely on, as plain data, and whether a later description keeps an earlier one."""

import ast
import inspect
import pkgutil
from enum import Enum
from functools import cache
from importlib import import_module

import typer

import blackjack
from bot.cli import app

OTHER_NAMES = [
    "bot.client:make_bot",
    "bot.settings:Settings",
    "bot.demo:demo",
    "bot.cli:app",
    "db.database:Database",
]
_PACKAGES = ("blackjack", "bot", "db")
_SUBCOMMANDS = (1, 2)


def lost(old, new, path=""):
    """Each value of `old` that `new` lacks or has changed. Keys may be added at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from lost(value, new[key], f"{path}/{key}") if key in new else [f"{path}/{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{path}/{index}")
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"


def broken(old, new, path=""):
    """As `lost`, for descriptions, which also may not take less or newly require something."""
    for key, was in old.items():
        here, now = f"{path}/{key}", new.get(key)
        if key not in new:
            yield f"{here} is gone"
        elif key == "takes":
            yield from _broken_inputs(was, now, path)
        elif isinstance(was, dict) and isinstance(now, dict):
            yield from broken(was, now, here)
        else:
            yield from lost(was, now, here)


def _broken_inputs(old, new, path):
    for name, now in new.items():
        if now.get("required") and not old.get(name, {}).get("required"):
            yield f"{path} now requires {name}"
    for name, was in old.items():
        if name not in new:
            yield f"{path} no longer takes {name}"
            continue
        for key in sorted({*was, *new[name]} - {"required"}):
            if not _still_takes(key, was.get(key), new[name].get(key)):
                yield f"{path}: the {key} of {name} was {was.get(key)!r}, and is {new[name].get(key)!r}"


def _still_takes(key, was, now):
    if key in ("choices", "channel_types"):
        return now is None or (was is not None and set(was) <= set(now))
    if key.startswith(("min", "max")):
        return now is None or (was is not None and (now <= was if key.startswith("min") else now >= was))
    return was is None or was == now


# Python


def public_names():
    """Each name that a module of `blackjack` defines or lists in `__all__`, and the other released ones."""
    names = []
    for found in pkgutil.walk_packages(blackjack.__path__, "blackjack."):
        module = import_module(found.name)
        own = [*_defined(ast.parse(inspect.getsource(module))), *getattr(module, "__all__", ())]
        names += [f"{found.name}:{name}" for name in own if not name.startswith("_")]
    return [*names, *OTHER_NAMES]


def describe_python(names):
    """A name that cannot be imported is left out. One that has moved, and is still offered, is not."""
    described = {}
    for name in names:
        try:
            described[name] = describe(pkgutil.resolve_name(name))
        except (ImportError, AttributeError):
            continue
    return described


def describe(thing):
    if inspect.isfunction(inspect.unwrap(thing)):
        return {"awaited": inspect.iscoroutinefunction(thing), "takes": _parameters(thing)}
    if inspect.isclass(thing) and _is_ours(thing):
        return _describe_class(thing)
    return {}


def _describe_class(cls):
    names = {name for base in cls.__mro__ if _is_ours(base) for name in _members(base)}
    described = {
        "bases": {base.__name__: {} for base in cls.__mro__[1:-1] if not base.__name__.startswith("_")},
        "members": {name: _describe_member(cls, name) for name in sorted(names) if _is_public(name)},
    }
    if hasattr(cls, "model_fields"):
        # The rest of its constructor and its bases are pydantic's.
        fields = {name: {"required": field.is_required()} for name, field in cls.model_fields.items()}
        return {"members": described["members"], "takes": fields}
    if issubclass(cls, Enum):
        return described | {"values": {member.name: member.value for member in cls}}
    if inspect.isfunction(cls.__init__) or inspect.isfunction(cls.__new__):
        described["takes"] = _parameters(cls)
    if hasattr(cls, "_fields"):
        # Callers unpack a named tuple, so even a new last field breaks them.
        described["unpacks"] = list(cls._fields)
    return described


def _describe_member(cls, name):
    member = getattr(cls, name, None)
    return describe(member) if inspect.isroutine(member) else {"attribute": True}


def _parameters(function):
    described = {}
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        name, kind, default = parameter.name, parameter.kind, parameter.default
        if name == "self":
            continue
        if kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            described["*" if kind is parameter.VAR_POSITIONAL else "**"] = {}
            continue
        entry = described[name] = {"required": True} if default is parameter.empty else {}
        if kind is not parameter.KEYWORD_ONLY:
            entry["position"] = position
        if kind is not parameter.POSITIONAL_ONLY:
            entry["by_name"] = True
        if isinstance(default, int | float | str | None):
            entry["default"] = repr(default)
    return described


def _is_ours(cls):
    return cls.__module__.partition(".")[0] in _PACKAGES


def _is_public(name):
    is_special = name.startswith("__") and name not in ("__init__", "__post_init__", "__slots__")
    return is_special or not name.startswith("_")


@cache
def _classes_in(module):
    tree = ast.parse(inspect.getsource(import_module(module)))
    return {node.name: node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}


def _members(cls):
    """From the source, because what `__init__` sets on `self` is not on the class."""
    tree = _classes_in(cls.__module__)[cls.__name__]
    yield from _defined(tree)
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                yield node.attr


def _defined(tree):
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))


# Commands


def describe_cli():
    commands = typer.main.get_command(app).commands
    return {name: {"takes": dict(_flags(command))} for name, command in commands.items()}


def _flags(command):
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for position, argument in enumerate(arguments, 1):
        yield f"argument {position}", {"required": argument.required}
    for option in command.params:
        if option not in arguments:
            about = {
                "required": option.required,
                "switch": option.is_flag,
                "repeats": option.multiple or None,
                "default": None if option.default is None else str(option.default),
            }
            for flag in (*option.opts, *option.secondary_opts):
                yield flag, {key: value for key, value in about.items() if value is not None}


def describe_slash_commands(env):
    """As Discord was told them."""
    described = {}

    def add(name, command, permissions):
        options = command.get("options") or []
        if not any(option["type"] in _SUBCOMMANDS for option in options):
            takes = {option["name"]: _option(option) for option in options}
            described[name] = {"permissions": permissions, "takes": takes}
            return
        for subcommand in options:
            add(f"{name} {subcommand['name']}", subcommand, permissions)

    for command in env.backend.commands[None].values():
        add(f"/{command['name']}", command, command.get("default_member_permissions"))
    return described


def _option(option):
    limits = ("type", "required", "min_value", "max_value", "min_length", "max_length", "channel_types")
    described = {key: option[key] for key in limits if option.get(key) not in (None, [])}
    if option.get("choices"):
        described["choices"] = [choice["value"] for choice in option["choices"]]
    return described
