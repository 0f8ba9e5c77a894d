"""How Kings Cup lies on the table, and how it is explained."""

from collections.abc import Iterator

from croupier_engine.cards.standard import RANKS, rank_of
from croupier_engine.games.kings_cup.meanings import CHALLENGES
from croupier_engine.games.kings_cup.reading_out import read_out
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.view import View
from croupier_engine.language.names import isolated
from croupier_engine.language.translator import player_name, tr, trn
from croupier_engine.language.words import Rank
from croupier_engine.layout.builder import LayoutBuilder


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    builder.show("discards", label=tr("Turned"))
    builder.mark_cards("active", view.turned[-1:])
    if cup_ranks := [it.rank for it in view.ranks if it.meaning == "cup"]:
        builder.counter("cup", tr("The cup"), drinks=view.cup)
    if view.race:
        builder.note(tr("Race!"), "alarm")
    if view.turned_by is not None and _is_in_force(rules, view, builder.playing):
        builder.note(read_out(rules, view.turned_by, view.turned[-1], view.cup_cards_left), "key")
    if builder.playing and view.cup_cards_left:
        builder.note(_to_come(cup_ranks, view.cup_cards_left))
    if pairs := [f"{player_name(it.seat)} → {player_name(it.mate)}" for it in view.mates]:
        builder.note(tr("Mates: {pairs}.", pairs=pairs))
    for rule in view.standing_rules:
        builder.note(tr("Rule: “{rule}”.", rule=isolated(rule.text)))
    for place, seat in enumerate(view.race.tapped if view.race else (), 1):
        builder.note(f"✓ {place}", "key", seat=seat)
    if view.thumb_master is not None:
        builder.note(tr("Thumb"), "key", seat=view.thumb_master)


def how_to_play(rules: Rules) -> Iterator[str]:
    yield tr("Take turns to turn a card, and do what its rank means.")
    for rank in RANKS:
        yield f"{rank}: {isolated(rules.text_of(rank))}"


def _is_in_force(rules: Rules, view: View, playing: bool) -> bool:
    """Whether the last card's text still holds, and is no order to do what has been done."""
    meaning = rules.meaning_of(rank_of(view.turned[-1]))
    if not playing:
        return meaning == "cup" and not view.cup_cards_left
    if meaning == "thumb_master":
        return view.thumb_master is not None
    if meaning == "race":
        return bool(view.race and view.race.holds_play)
    return meaning not in CHALLENGES or bool(view.naming)


def _to_come(ranks: list[str], count: int) -> str:
    if len(ranks) > 1:
        return trn(
            "{count} more cup card until the cup is drunk.",
            "{count} more cup cards until the cup is drunk.",
            count,
        )
    return trn(
        "{count} more {rank} until the cup is drunk.",
        "{count} more {rank:plural} until the cup is drunk.",
        count,
        rank=Rank(ranks[0]),
    )
