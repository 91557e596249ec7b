"""Buttons that the release posted, and the commands that members know."""

import pytest
from simcord.components import walk_components

from tests.release.server import CLICK, FORM, pinned
from tests.release.surface import broken, describe_slash_commands

pytestmark = pytest.mark.parametrize("stored", [None])
SELECT = 3


def said(result):
    answers = [message for message in (result.response, *result.followups) if message]
    return [
        (answer.content, [part.get("content") for part in walk_components(answer.components)])
        for answer in answers
    ]


async def test_every_released_route_takes_every_released_shape_of_id(server):
    _, message = server.posted("office", "house")
    forms = pinned("forms")
    unknown = said(await server.click("Ada", "no-such-route:1", message))
    assert unknown

    dead = []
    for route, ids in pinned("routes").items():
        for id_ in ids:
            if form := forms.get(id_) or forms.get(route):
                result = await server.send("Ada", FORM, form | {"custom_id": id_}, message)
            elif route == "tproofs":
                menu = {"custom_id": id_, "component_type": SELECT, "values": ["1:2"]}
                result = await server.send("Ada", CLICK, menu, message)
            else:
                result = await server.click("Ada", id_, message)
            if said(result) == unknown:
                dead.append(id_)
    assert dead == []


async def test_every_released_slash_command_takes_what_it_took(server):
    assert list(broken(pinned("slash_commands"), describe_slash_commands(server.env))) == []
