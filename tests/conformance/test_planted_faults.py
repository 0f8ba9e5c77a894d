"""The conformance suite can fail: each fault here is planted, and must be reported as the right promise."""

import dataclasses

import msgspec
import pytest

from croupier_conformance import BrokenPromise, Promise, check_game
from croupier_engine import (
    GAMES,
    PACK,
    Action,
    Detail,
    Input,
    Reaction,
    Refusal,
    Slot,
    face,
    illegal,
    replace,
)
from croupier_engine.events import Drank, Guessed, PointsScored
from croupier_engine.moves import Button
from croupier_engine.table import changes
from croupier_engine.table.changes import Outcome
from croupier_engine.table.rounds import seeds
from croupier_engine.table.state.events import MoveMade
from croupier_engine.table.views.table_view import Views
from tests.support.games import gadgets
from tests.support.games.answers import ANSWERS
from tests.support.games.gadgets import GADGETS
from tests.support.games.high_card import HIGH_CARD
from tests.support.games.partners import PARTNERS
from tests.support.games.runs import RUNS
from tests.support.servers import croupier

pytestmark = pytest.mark.usefixtures("registry_restored")

WITH_CARDS = pytest.mark.parametrize(
    "game", [*GAMES.values(), GADGETS, PARTNERS, ANSWERS], ids=lambda game: game.id
)


def broken_by(game, tables=12, patience=300, **parts):
    GAMES[game.id] = faulty = dataclasses.replace(game, **parts)
    with pytest.raises(BrokenPromise) as caught:
        check_game(faulty, tables=tables, patience=patience)
    return caught.value


def face_down(game, state):
    """A card that is face down, as a list of none or one."""
    lying = sorted(game.lying(state, None), key=lambda it: it.seen_by == "nobody")
    return [card for it in lying if it.seen_by != "everyone" for card in it.cards][-1:]


def after_each_move(game, then):
    return lambda play, state, offer, move: then(play, game.apply(play, state, offer, move))


@WITH_CARDS
def test_a_card_that_leaks_in_the_view_is_caught(game):
    leaky = msgspec.defstruct("Leaky", [("peek", list)], bases=(game.view_type,), kw_only=True, frozen=True)

    def view(rules, state, playing):
        return leaky(
            **msgspec.structs.asdict(game.public_view(rules, state, playing)), peek=face_down(game, state)
        )

    broken = broken_by(game, view=view)
    assert broken.promise is Promise.SECRETS
    assert broken.evidence.startswith("The view")


@WITH_CARDS
def test_a_card_that_leaks_in_the_layout_is_caught(game):
    glimpsed = []

    def view(rules, state, playing):
        glimpsed[:] = face_down(game, state)
        return game.public_view(rules, state, playing)

    def layout(rules, view, builder):
        for card in glimpsed:
            builder.note(f"Next comes {face(card)}.")

    broken = broken_by(game, view=view, layout=layout)
    assert broken.promise is Promise.SECRETS
    assert broken.evidence.startswith("The layout")


@WITH_CARDS
def test_a_card_that_leaks_in_an_event_is_caught(game):
    def blurt(play, state):
        for card in face_down(game, state):
            play.say(MoveMade(), f"Someone glimpses {face(card)}.")
        return state

    broken = broken_by(game, apply=after_each_move(game, blurt))
    assert broken.promise is Promise.SECRETS
    assert broken.evidence.startswith("The event 'Someone glimpses")


@WITH_CARDS
def test_a_lost_card_is_caught(game):
    lost = []

    def without(value):
        if isinstance(value, dict):
            return {key: without(inner) for key, inner in value.items()}
        return [without(it) for it in value if it not in lost] if isinstance(value, list | tuple) else value

    def lose(play, state):
        lost[:] = face_down(game, state)
        return msgspec.convert(without(msgspec.to_builtins(state)), game.state_type)

    broken = broken_by(game, apply=after_each_move(game, lose))
    assert broken.promise is Promise.CARDS
    assert broken.evidence.startswith(f"Lost: {lost}.")


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.needs_chips], ids=lambda it: it.id)
def test_a_chip_from_nowhere_is_caught(game):
    broken = broken_by(game, stacks=lambda state: {seat: it + 1 for seat, it in game.stacks(state).items()})
    assert broken.promise is Promise.LEDGER


class Undeclared(Detail, frozen=True):
    pass


def doing(effect):
    """A change to Gadgets that has that effect after each move."""
    return {"apply": after_each_move(GADGETS, lambda play, state: effect(play, state) or state)}


def offering(change):
    return {"offers": lambda rules, state: change(gadgets.offers(rules, state), state)}


def refusing_hums(play, state, offer, move):
    if move.action == "hum":
        raise illegal("seat", "No.")
    return gadgets.apply(play, state, offer, move)


def dealt_face_up(play, chips):
    state = gadgets.start(play, chips)
    for seat, cards in state.hands.items():
        play.move(("hand", seat), ("hand", seat), "Oops.", up=cards)
    return state


FAULTS = {
    "a prompt": (
        Promise.SECRETS,
        offering(lambda made, state: [replace(made[0], prompt=state.deck[0]), *made[1:]]),
    ),
    "a button": (
        Promise.SECRETS,
        offering(lambda made, state: [replace(made[-1], inputs=[Input.choice("card", state.deck[:1])])]),
    ),
    "the summary": (Promise.SECRETS, {"describe": lambda rules, view: ["2♣ 3♣ 4♣ 5♣."]}),
    "private state": (Promise.SECRETS, {"private_view": lambda state, seat: {"next": state.deck[0]}}),
    "hands dealt face up": (Promise.SECRETS, {"start": dealt_face_up}),
    "a hand, with no whereabouts": (
        Promise.SECRETS,
        {"whereabouts": None, "view": lambda rules, state, playing: gadgets.View(state.hands[0], 0)},
    ),
    "a hand that is withheld": (
        Promise.OWN_CARDS,
        {
            "private_cards": lambda state, dealer, seat: (),
            "offers": lambda rules, state: [replace(gadgets.offers(rules, state)[-1], private=True)],
        },
    ),
    "an event": (Promise.DECLARED, doing(lambda play, state: play.say(Undeclared(), "Hello."))),
    "a place": (Promise.DECLARED, {"places": {}}),
    "an ending": (Promise.DECLARED, {"endings": {}}),
    "a text": (Promise.TEXTS, doing(lambda play, state: play.say(MoveMade(), "{name} moves."))),
    "slots too few": (
        Promise.LAYOUT,
        {"layout": lambda rules, view, builder: builder.show("deck", slots=[Slot(1)])},
    ),
    "a number for a note": (
        Promise.LAYOUT,
        {"layout": lambda rules, view, builder: builder.show("deck", note=3)},
    ),
    "an event's level for a note": (
        Promise.LAYOUT,
        {"layout": lambda rules, view, builder: builder.note("Hm.", "minor")},
    ),
    "one text for help": (Promise.LAYOUT, {"help": lambda rules: "Lay a card."}),
    "a drink off the ledger": (Promise.LEDGER, doing(lambda play, state: play.say(Drank(0, 1), "Cheers."))),
    "chips that vanish": (Promise.CHIPS, {"stacks": lambda state: {0: 0}}),
    "a move that no card made": (
        Promise.CARDS,
        doing(lambda play, state: play.move("deck", "shelf", "Gone.", down=1)),
    ),
    "a listed move that is refused": (Promise.LISTED, {"apply": refusing_hums}),
    "a turn that a hum takes away": (
        Promise.UNDISTURBED,
        doing(lambda play, state: replace(state, queue=state.queue[::-1]) if state.hums else None),
    ),
    "a turn that the timer takes away": (
        Promise.UNDISTURBED,
        {"time_up": lambda play, state: replace(state, rung=None, queue=state.queue[::-1])},
    ),
    "nothing awaited": (Promise.WAITING, offering(lambda made, state: made[:-1])),
    "a leaver who is awaited": (Promise.WAITING, {"leave": lambda play, state, seat: state}),
    "no end": (Promise.ENDS, offering(lambda made, state: [Action(action="hum", prompt="Hum")])),
    "a list for a tuple": (Promise.SAVING, doing(lambda play, state: replace(state, deck=list(state.deck)))),
    "a state changed in place": (
        Promise.SAVING,
        doing(lambda play, state: state.pins.update({0: state.pins[0] + 1})),
    ),
    "a bot's move": (Promise.BOTS, {"bot": lambda sight: gadgets.ShowCard("AS")}),
    "a bot's reaction": (Promise.BOTS, {"react": lambda sight: Reaction(gadgets.Wish(0, 99, "Luck"), 1)}),
    "points in a game without": (Promise.DECLARED, doing(lambda play, state: play.score(0, 1))),
    "points off the ledger": (
        Promise.LEDGER,
        {"scores": ("points",), **doing(lambda play, state: play.say(PointsScored(0, 1), "A point."))},
    ),
    "chips from the house, untold": (
        Promise.CHIPS,
        {"scores": ("chips",), **doing(lambda play, state: play.paid.update({0: -1}))},
    ),
    "a standing for nobody": (
        Promise.MATCH,
        doing(lambda play, state: play.end("shelf_full", "so", [99, 0])),
    ),
    "a winner twice over": (
        Promise.MATCH,
        doing(lambda play, state: play.end("shelf_full", "so") or play.end_match([0, 0])),
    ),
    "a match that ends in mid-round": (Promise.NO_ERRORS, doing(lambda play, state: play.end_match([0]))),
    "a crash": (Promise.NO_ERRORS, {"time_up": lambda play, state: 1 / 0}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_a_game_is_reported_as_the_promise_that_it_breaks(fault):
    promise, parts = FAULTS[fault]
    broken = broken_by(GADGETS, tables=40, patience=100, **parts)
    assert broken.promise is promise, broken


# A fault in the core is planted by wrapping one of its entry points. Each wrapper is given the sound one.


def blabbing(act, now, table, caller, move, seed):
    try:
        return act(now, table, caller, move, seed)
    except Refusal as refusal:
        if refusal.code != "illegal_move":
            raise
        raise Refusal(refusal.code, "Try 2C, 3C, 4C or 5C.") from None


def accepting(code):
    def faulty(act, now, table, caller, move, seed):
        try:
            return act(now, table, caller, move, seed)
        except Refusal as refusal:
            if refusal.code != code:
                raise
            return Outcome(table, [], None)

    return faulty


def changing_the_round(change):
    def faulty(act, now, table, caller, move, seed):
        outcome = act(now, table, caller, move, seed)
        if not (current := outcome.table.playing):
            return outcome
        return replace(outcome, table=replace(outcome.table, round=change(current, move, now)))

    return faulty


def with_button(text_of):
    def faulty(seen_by, views, caller):
        view = seen_by(views, caller)
        return replace(
            view, actions=[replace(it, buttons=[Button("Go", text_of(it))]) for it in view.actions]
        )

    return faulty


def showing_the_seed(init, views, table, expires_at):
    init(views, table, expires_at)
    if table.round:
        shuffle = replace(views.shared.shuffle, seed=table.round.shuffler.seed.hex())
        views.shared = replace(views.shared, shuffle=shuffle)


ACT, TICK, NEW_VIEWS, SEEN_BY = (changes, "act"), (changes, "tick"), (Views, "__init__"), (Views, "seen_by")

CORE_FAULTS = {
    "a refusal that tells": (Promise.SECRETS, ACT, blabbing),
    "unchecked values": (Promise.REFUSED, ACT, accepting("illegal_move")),
    "a move for anyone": (Promise.REFUSED, ACT, accepting("not_your_turn")),
    "turns that do not last": (
        Promise.TURN,
        ACT,
        changing_the_round(lambda it, move, now: replace(it, standing={})),
    ),
    "a clock that restarts": (
        Promise.UNDISTURBED,
        ACT,
        changing_the_round(lambda it, move, now: replace(it, asked_at=now)),
    ),
    "a long button": (Promise.BUTTONS, SEEN_BY, with_button(lambda action: "go " * 14)),
    "a button for another move": (
        Promise.BUTTONS,
        SEEN_BY,
        with_button(lambda action: "start" if action.action == "start" else "hum"),
    ),
    "an idle deadline": (Promise.DEADLINE, TICK, lambda tick, now, table, seed: Outcome(table, [], now)),
    "an early seed": (Promise.SEED, NEW_VIEWS, showing_the_seed),
}


def plant(monkeypatch, entry_point, faulty):
    sound = getattr(*entry_point)
    monkeypatch.setattr(*entry_point, lambda *args, **named: faulty(sound, *args, **named))


@pytest.mark.parametrize("fault", CORE_FAULTS)
def test_a_fault_in_the_core_is_reported_as_the_promise_that_it_breaks(monkeypatch, fault):
    promise, entry_point, faulty = CORE_FAULTS[fault]
    plant(monkeypatch, entry_point, faulty)
    broken = broken_by(GADGETS, tables=40)
    assert broken.promise is promise, broken


def test_every_promise_has_a_planted_fault():
    planted = {promise for promise, *_ in (*FAULTS.values(), *CORE_FAULTS.values())}
    assert set(Promise) - planted == {Promise.TAKEBACK}  # whose two faults need other games, and are below


@pytest.mark.parametrize("game", [GADGETS, HIGH_CARD, PARTNERS, ANSWERS, RUNS], ids=lambda game: game.id)
def test_with_nothing_planted_nothing_is_found(game):
    assert check_game(game, tables=6, patience=300).rounds >= 6


def test_the_seed_in_a_report_plays_that_table_again():
    broken = broken_by(GADGETS, leave=lambda play, state, seat: state, tables=40)
    assert broken.seed > 0
    with pytest.raises(BrokenPromise) as again:
        check_game(GAMES["gadgets"], tables=1, seed=broken.seed, patience=300)
    assert str(again.value) == str(broken)


def test_the_command_names_the_broken_promise_and_the_seed():
    done = croupier("conformance", "tests.support.games.gadgets:NO_ENDINGS", "--seed", "4")
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (1, "")
    assert lines[:2] == [
        f"Broken promise: {Promise.DECLARED.value}",
        "`shelf_full` is not among the game's `endings`.",
    ]
    assert (
        lines[-1]
        == "To see it again: croupier conformance tests.support.games.gadgets:NO_ENDINGS --seed 4 --tables 1"
    )


def test_a_hint_that_is_declared_to_reveal_nothing_is_caught(monkeypatch):
    monkeypatch.setattr(Guessed, "reveals", False)
    assert broken_by(GAMES["fuck_the_dealer"]).promise is Promise.TAKEBACK


def test_an_undo_that_starts_the_clock_again_is_caught(monkeypatch):
    def restart(current, move, now):
        return replace(current, asked_at=now) if move.action == "undo" else current

    plant(monkeypatch, ACT, changing_the_round(restart))
    assert broken_by(GAMES["good_bad_ugly_stud"]).promise is Promise.TAKEBACK


def test_a_hands_name_that_tells_of_another_hand_is_caught():
    def name(state, seat):
        return str([hand.cards for hand in state.hands if hand.seat != seat])

    assert broken_by(GAMES["texas_holdem"], hand_name=name).promise is Promise.SECRETS


def test_a_face_that_leaks_by_its_text_alone_is_caught():
    def blurt(play, state):
        play.say(MoveMade(), f"Next comes {face(state.cards('deck')[0])[1:-1]}.")
        return state

    assert broken_by(ANSWERS, apply=after_each_move(ANSWERS, blurt)).promise is Promise.SECRETS


def test_a_copy_that_is_lost_from_two_packs_is_caught():
    def lose(play, state):
        return replace(state, places=state.places | {"deck": state.cards("deck")[1:]})

    assert broken_by(RUNS, apply=after_each_move(RUNS, lose)).promise is Promise.CARDS


def test_dealing_from_a_seed_that_was_published_is_caught(monkeypatch):
    monkeypatch.setattr(seeds, "after_round", lambda log, table, ended: table)
    assert broken_by(ANSWERS).promise is Promise.SEED


def test_a_challenge_that_is_not_declared_as_one_is_caught():
    cheat = GAMES["cheat"]

    def offers(rules, state):
        return [replace(it, interrupts=None, optional=it.interrupts) for it in cheat.offers(rules, state)]

    skipping = after_each_move(
        cheat, lambda play, state: replace(state, order=state.order[1:] + state.order[:1])
    )
    assert broken_by(cheat, offers=offers, apply=skipping).promise is Promise.UNDISTURBED


def test_a_guess_among_all_the_cards_is_no_leak():
    guess = Input.choice("card", PACK)
    guessing = gadgets.changed(
        offers=lambda rules, state: [
            Action(action="show_card", seat=state.queue[0], prompt="?", inputs=[guess])
        ],
        apply=lambda play, state, offer, move: (
            play.say(MoveMade(), f"{face(move.card)}?") or gadgets.going_on(play, state, state.queue[1:])
        ),
        bot=None,
    )
    assert check_game(guessing, tables=2).rounds
