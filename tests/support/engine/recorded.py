"""Reads real hands of poker, in the PHH format, from a folder beside the checkout."""

import tomllib
from pathlib import Path

import pytest

from croupier_engine.cards.standard import PACK
from tests.support.engine.poker import in_dealing_order

DATA = Path(__file__).parents[3] / "../shared/data"
ABSENT = pytest.mark.skip(reason="the recorded hands are kept outside the repository, and are not here")
MOVES = {"f": {"fold"}, "cc": {"check", "call"}, "cbr": {"bet", "raise"}}


def steps_of(hand):
    return [words for action in hand["actions"] if (words := action.partition("#")[0].split())]


def moves_of(hand):
    """The players' own steps. Our showdown is automatic."""
    return [step for step in steps_of(hand) if step[0] != "d" and step[1] != "sm"]


def read_cards(text):
    return [text[at : at + 2].upper().replace("T", "10") for at in range(0, len(text), 2)]


def holdem_file(source):
    return DATA / "holdem" / f"{source}.phhs"


def holdem_hands(source):
    path = holdem_file(source)
    return list(tomllib.loads(path.read_text(encoding="utf-8")).values()) if path.exists() else []


def holdem_table(hand):
    """The players' names, and how to set their table up."""
    stacks, (small, big, *_), (ante, big_blinds, *_) = (
        hand[field] for field in ("starting_stacks", "blinds_or_straddles", "antes")
    )
    return [f"p{number + 1}" for number in range(len(stacks))], {
        "chips": stacks,
        "settings": {"auto_deal": True},
        "betting": {"NT": "no_limit", "FT": "fixed_limit"}[hand["variant"]],
        "small_blind": small,
        "big_blind": big,
        "ante": ante,
        "big_blind_ante": big_blinds - ante,
        "max_raises": 4,
    }


def holdem_deck(hand):
    dealt = [(step[1], read_cards(step[-1])) for step in steps_of(hand) if step[0] == "d"]
    deck = in_dealing_order(cards for kind, cards in dealt if kind == "dh")
    deck += [card for kind, cards in dealt if kind == "db" for card in cards]
    spare = (card for card in PACK if card not in deck)
    return " ".join(next(spare) if "?" in card else card for card in deck)
