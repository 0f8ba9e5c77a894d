"""What everyone sees of Kings Cup. No seat has secrets."""

from collections.abc import Iterator
from typing import Annotated

from croupier_engine.cards.standard import RANKS
from croupier_engine.games.kings_cup.meanings import MEANINGS_DESCRIBED, Meaning, Naming
from croupier_engine.games.kings_cup.races import yet_to_tap
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.state import Mates, Race, StandingRule, State, cup_cards_left
from croupier_engine.language.names import isolated
from croupier_engine.language.translator import player_name, tr, trn
from croupier_engine.language.units import drinks
from croupier_engine.shapes import Shape


class RankMeaning(Shape, frozen=True):
    """What one rank means in this round."""

    rank: Annotated[str, "The rank."]
    meaning: Annotated[Meaning, f"What it does. {MEANINGS_DESCRIBED}"]
    text: Annotated[
        str, "The house's own words for it, or the usual ones in the table's language. Plain text."
    ]


class View(Shape, frozen=True):
    """A round of Kings Cup, as everyone sees it."""

    players: Annotated[tuple[int, ...], "The seats in the circle, in playing order."]
    ranks: Annotated[list[RankMeaning], "The thirteen ranks from the ace up, with the house rules applied."]
    turned: Annotated[tuple[str, ...], "The cards that are face up, oldest first."]
    cards_left: Annotated[int, "The cards that are still face down."]
    cup: Annotated[int, "The drinks in the cup."]
    cup_cards_left: Annotated[int, "The `cup` cards that are still face down. The last one drinks it."]
    mates: Annotated[tuple[Mates, ...], "Each seat's mates, in the order chosen."]
    standing_rules: Annotated[tuple[StandingRule, ...], "The rules that players have made, oldest first."]
    rule_makers: Annotated[tuple[int, ...], "The seats that may still make a rule, once for each rule."]
    drawer: Annotated[
        int | None, "Who turns the next card, or must name someone for the last. Absent after the round."
    ] = None
    naming: Annotated[
        Naming | None,
        "The meaning for which the drawer must name someone with `give`: `you`, `mate`, `rhyme`, `category`"
        " or `question`.",
    ] = None
    thumb_master: Annotated[int | None, "Who may start a race."] = None
    race: Annotated[Race | None, "The race that is being run."] = None
    turned_by: Annotated[int | None, "Who turned the last of `turned`."] = None


def view(rules: Rules, state: State, playing: bool) -> View:
    return View(
        players=state.players,
        ranks=[RankMeaning(rank, rules.meaning_of(rank), rules.text_of(rank)) for rank in RANKS],
        turned=state.turned,
        cards_left=len(state.deck),
        cup=state.cup,
        cup_cards_left=cup_cards_left(rules, state),
        mates=state.mates,
        standing_rules=state.standing_rules,
        rule_makers=state.rule_makers if playing else (),
        drawer=state.drawer if playing else None,
        naming=state.naming if playing else None,
        thumb_master=state.thumb_master if playing else None,
        race=state.race if playing else None,
        turned_by=state.turned_by,
    )


def describe(rules: Rules, view: View) -> Iterator[str]:
    yield trn("{count} card is left.", "{count} cards are left.", view.cards_left)
    if view.cup:
        yield trn(
            "The cup holds {drinks}, with {count} cup card to come.",
            "The cup holds {drinks}, with {count} cup cards to come.",
            view.cup_cards_left,
            drinks=drinks(view.cup),
        )
    for seat in dict.fromkeys(pair.seat for pair in view.mates):
        mates = [player_name(pair.mate) for pair in view.mates if pair.seat == seat]
        yield trn(
            "{mates} drinks when {name} does.",
            "{mates} drink when {name} does.",
            len(mates),
            mates=mates,
            name=player_name(seat),
        )
    for rule in view.standing_rules:
        yield tr("Rule: “{rule}”.", rule=isolated(rule.text))
    if view.thumb_master is not None:
        yield tr("{name} is the thumb master.", name=player_name(view.thumb_master))
    if view.race:
        slow = [player_name(seat) for seat in yet_to_tap(view.players, view.race)]
        yield trn("{names} has yet to tap.", "{names} have yet to tap.", len(slow), names=slow)
