"""A game that would take a name of the core's, or that could not be served, is refused in one line."""

from typing import Annotated

import msgspec
import pytest

from croupier_engine import (
    GAMES,
    PACK,
    BadGame,
    CardState,
    Deal,
    Detail,
    Face,
    Move,
    Options,
    Place,
    Shape,
    register,
)
from croupier_engine.registry import RESERVED_PATHS
from tests.support.engine.story import DEALER, STUD
from tests.support.games.gadgets import changed
from tests.support.games.packages import with_games
from tests.support.servers import croupier
from tests.support.spec import committed_spec


def move(action, name="Novel"):
    return msgspec.defstruct(name, [], bases=(Move,), frozen=True, namespace={"action": action})


def shape(name, base, *fields):
    return msgspec.defstruct(name, fields, bases=(base,), frozen=True)


def refusal(**parts):
    before = dict(GAMES)
    with pytest.raises(BadGame) as refused:
        register(changed(**parts))
    assert before == GAMES
    assert "\n" not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize(
    ("parts", "line"),
    [
        ({"events": (shape("Drank", Detail),)}, "has its own event called drank, as Croupier does."),
        ({"events": (shape("Text", Detail),)}, "has its own event called text, as Croupier does."),
        ({"moves": (move("start"),)}, "has its own move called start, as Croupier does."),
        ({"moves": (move("novel"), move("novel", "Other"))}, "has two moves called novel."),
    ],
)
def test_a_name_of_the_cores_or_one_used_twice_is_refused(parts, line):
    assert refusal(**parts).startswith(f"The game gadgets {line}")


@pytest.mark.parametrize(
    "parts",
    [
        {"moves": (move("pass"), move("bet", "Stake"), move("novel", "PassCard"))},
        {"events": (shape("Folded", Detail),)},
        {"endings": {"deck_finished": "something else"}},
        {"places": {"row": "something else", "discards": "something else"}},
    ],
)
def test_a_name_that_another_game_has_is_free(parts):
    register(changed(**parts))
    assert "gadgets" in GAMES


def test_a_package_takes_the_place_of_a_newer_built_in_game_but_only_once():
    register(own := changed(id="hearts"))
    assert GAMES["hearts"] is own
    assert refusal(id="hearts").endswith("both have the id hearts.")


def test_a_second_game_with_one_id_is_refused_naming_both():
    assert refusal(id=DEALER) == f"The games Gadgets and Fuck the Dealer both have the id {DEALER}."


def test_ids_that_would_give_one_schema_name_are_refused():
    register(changed(id="snap_2"))
    assert "snap2 clashes with snap_2: each has a schema called Snap2State." in refusal(id="snap2")
    assert "Croupier itself: each has a schema called PrivateState." in refusal(id="private")


def test_games_may_share_a_name_that_means_the_same_and_registering_twice_does_nothing():
    sharing = changed(
        moves=(Deal, *GAMES[STUD].moves[1:]), events=GAMES[STUD].events, endings=GAMES[DEALER].endings
    )
    register(sharing)
    register(sharing)
    assert GAMES["gadgets"] is sharing


def test_every_path_of_a_table_that_a_move_would_clash_with_is_reserved():
    paths = committed_spec().document["paths"]
    under_a_table = [path for path in paths if path.startswith("/v1/tables/{table_id}/")]
    # A move is a POST, so it can share its path with a plain read.
    used = {path.split("/")[4] for path in under_a_table if paths[path].keys() - {"get", "parameters"}}
    core = used - {move.action for game in GAMES.values() for move in game.moves}
    assert core >= {"seats", "rematch", "say"}
    for path in {*core, *RESERVED_PATHS}:
        assert f"its own move called {path}, as Croupier does." in refusal(moves=(move(path),))


@pytest.mark.parametrize(
    ("parts", "advice"),
    [
        ({"id": "My Game"}, "snake case"),
        ({"places": {"stock": Place("Stock", style="stack")}}, "must be row, fan or pile"),
        ({"moves": (move("a/b"),)}, "needs an action in snake case"),
        ({"moves": (move("a" * 25),)}, "at most 24 characters"),
        (
            {"view_type": shape("View", Shape, ("scores", dict[int, int]))},
            "View.scores of gadgets cannot be sent",
        ),
        ({"view_type": shape("View", Shape, ("either", int | str))}, "several types"),
        ({"rules_type": shape("Rules", Options, ("ante", int))}, "Missing required argument 'ante'"),
        ({"rules_type": shape("Rules", Options, ("odds", Annotated[float, "Odds."], 0.5))}, "Rules.odds"),
        ({"player_counts": lambda rules: range(0)}, "from 1 to 20 players"),
        ({"player_counts": lambda rules: range(30, 40)}, "from 1 to 20 players"),
        ({"pack": lambda rules: ["7H", "1X"]}, "'1X' is neither in PACK nor the JOKER"),
        ({"pack": lambda rules: PACK * 20}, "a pack has 1 to 1000"),
        ({"pack": lambda rules: [Face("Red 7", "Red 7")]}, "in snake case"),
        ({"pack": lambda rules: [Face("red", "Red"), Face("red", "Rouge")]}, "both called red"),
        ({"pack": lambda rules: [Face("ace_of_spades", "Ace")]}, "would be read as AS"),
        ({"state_type": CardState}, "declare 'shelf' as a Place"),
        ({"places": {"shelf": Place("Shelf", "all")}}, "seen by everyone, its owner or nobody"),
        ({"scores": ("sips",)}, "cannot keep sips"),
        ({"catalogues": "no_such_package"}, "no_such_package"),
    ],
)
def test_a_game_that_could_not_be_served_is_refused_with_advice(parts, advice):
    assert advice in refusal(**parts)


@pytest.mark.parametrize(
    ("target", "line"),
    [
        (
            "tests.support.games.gadgets:SECOND_START",
            "The game widgets has its own move called start, as Croupier does. Rename it.",
        ),
        (
            "tests.support.games.gadgets:Rules",
            "The entry point widgets names tests.support.games.gadgets:Rules, which is not a Game.",
        ),
        (
            "nowhere:GAME",
            "The game widgets could not be loaded from nowhere:GAME."
            " ModuleNotFoundError: No module named 'nowhere'",
        ),
    ],
    ids=["a clash", "no game", "no module"],
)
def test_a_server_with_a_bad_package_stops_with_one_line(tmp_path, target, line):
    games = with_games(tmp_path, gadgets="tests.support.games.gadgets:GADGETS", widgets=target)
    done = croupier("serve", folder=tmp_path, variables=games)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", f"croupier: {line}\n")
