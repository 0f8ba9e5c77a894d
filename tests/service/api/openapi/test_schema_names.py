"""A package's game may hold any of the engine's shapes, and the core's schemas keep their names."""

import json
from dataclasses import replace
from typing import Annotated

import msgspec
import pytest

from croupier.api.app import create_app
from croupier.config.settings import Config
from croupier_engine import Action, Event, Gift, GiveDrinks, Layout, Move, Shape, register
from tests.support.games.high_card import HIGH_CARD
from tests.support.spec import committed_spec, target

SHARED = ("Gift", "Action", "Input", "Layout", "Area", "CardMark")


def holding(shape, name, base, **attributes):
    fields, attributes = [("held", Annotated[shape, "A shape."])], {"__doc__": "Holds a shape.", **attributes}
    return msgspec.defstruct(name, fields, bases=(base,), module="package", frozen=True, namespace=attributes)


@pytest.mark.parametrize(
    ("shape", "in_the_view", "in_the_move"),
    [
        (Gift, "OtherGift", "Gift"),
        (GiveDrinks, "GiveDrinks", "GiveDrinksRequest"),
        (Action, "Action", "OtherAction"),
        (Layout, "Layout", "OtherLayout"),
        (Event, "OtherEvent", "OtherOtherEvent"),
    ],
)
def test_a_shape_that_goes_the_other_way_in_a_package_gets_a_second_name(
    registry_restored, shape, in_the_view, in_the_move
):
    view, move = holding(shape, "View", Shape), holding(shape, "Hold", Move, action="hold")
    register(replace(HIGH_CARD, view_type=view, moves=(move,)))
    schemas = json.loads(create_app(Config()).spec())["components"]["schemas"]

    held = [target(schemas[name]["properties"]["held"]) for name in ("HighCardState", "HoldRequest")]
    assert held == [in_the_view, in_the_move]
    released = committed_spec().document["components"]["schemas"]
    for name in SHARED:
        assert schemas[name]["additionalProperties"] == released[name]["additionalProperties"], name
    assert schemas["Event"]["properties"].keys() >= released["Event"]["properties"].keys()
