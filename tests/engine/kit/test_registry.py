"""A game that would reuse a name, or that could not be served, is refused in one line."""

from typing import Annotated

import msgspec
import pytest

from croupier_engine import GAMES, BadGame, Deal, Detail, Move, Options, Shape, register
from croupier_engine.registry import RESERVED_PATHS
from tests.support.engine.story import DEALER, DRINKING, STUD
from tests.support.games.gadgets import changed
from tests.support.games.packages import croupier_with, run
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
    ("parts", "other", "what"),
    [
        ({"moves": (move("pass"),)}, DRINKING, "move called pass"),
        ({"moves": (move("novel", "PassCard"),)}, DRINKING, "operation called PassCard"),
        ({"events": (shape("Folded", Detail),)}, STUD, "event called folded"),
        ({"endings": {"deck_finished": "something else"}}, DEALER, "ending called deck_finished"),
        ({"places": {"row": "something else"}}, DEALER, "place called row"),
        ({"events": (shape("Drank", Detail),)}, "Croupier itself", "event called drank"),
        ({"events": (shape("Text", Detail),)}, "Croupier itself", "event called text"),
        ({"endings": {"abandoned": "something else"}}, "Croupier itself", "ending called abandoned"),
        ({"places": {"deck": "something else"}}, "Croupier itself", "place called deck"),
        ({"moves": (move("start"),)}, "Croupier itself", "move called start"),
        ({"moves": (move("novel"), move("novel", "Other"))}, "gadgets", "move called novel"),
    ],
)
def test_a_second_meaning_of_a_name_is_refused_naming_both_owners(parts, other, what):
    assert refusal(**parts).startswith(f"The game gadgets clashes with {other}: each has its own {what}.")


def test_a_second_game_with_one_id_is_refused_naming_both():
    assert refusal(id=DEALER) == f"The games Gadgets and Fuck the Dealer both have the id {DEALER}."


def test_ids_that_would_give_one_schema_name_are_refused():
    register(changed(id="snap_2"))
    assert "snap2 clashes with snap_2: each has its own schema called Snap2State." in refusal(id="snap2")
    assert "Croupier itself: each has its own schema called PrivateState." in refusal(id="private")


def test_games_may_share_a_name_that_means_the_same_and_registering_twice_does_nothing():
    sharing = changed(
        moves=(Deal, *GAMES[STUD].moves), events=GAMES[STUD].events, endings=GAMES[DEALER].endings
    )
    register(sharing)
    register(sharing)
    assert GAMES["gadgets"] is sharing


def test_every_path_of_a_table_that_is_no_games_move_is_reserved():
    paths = committed_spec().document["paths"]
    used = {path.split("/")[4] for path in paths if path.startswith("/v1/tables/{table_id}/")}
    core = used - {move.action for game in GAMES.values() for move in game.moves}
    assert core >= {"seats", "events", "say"}
    for path in {*core, *RESERVED_PATHS}:
        assert f"Croupier itself: each has its own move called {path}." in refusal(moves=(move(path),))


@pytest.mark.parametrize(
    ("parts", "advice"),
    [
        ({"id": "My Game"}, "snake case"),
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
        ({"catalogues": "no_such_package"}, "no_such_package"),
    ],
)
def test_a_game_that_could_not_be_served_is_refused_with_advice(parts, advice):
    assert advice in refusal(**parts)


@pytest.mark.parametrize(
    ("target", "line"),
    [
        (
            "tests.support.games.gadgets:SECOND_SHELF",
            "The game widgets clashes with gadgets: each has its own place called shelf."
            " Rename it, or use the same one.",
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
    croupier = croupier_with(tmp_path, gadgets="tests.support.games.gadgets:GADGETS", widgets=target)
    done = run(*croupier, "serve", folder=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", f"croupier: {line}\n")
