"""Words the turning of a card."""

from croupier_engine.cards.standard import rank_of
from croupier_engine.games.kings_cup.meanings import TURNED_TEXTS
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.language.names import isolated
from croupier_engine.language.translator import player_name, tr
from croupier_engine.language.words import face


def read_out(rules: Rules, drawer: int, card: str, cup_cards_left: int) -> str:
    """A house rule's own text is quoted, since it need not be a sentence."""
    rank, said = rank_of(card), {"name": player_name(drawer), "card": face(card)}
    if own := rules.rule_for(rank).text:
        return tr("{name} turns {card}: “{text}”.", text=isolated(own), **said)
    if rules.meaning_of(rank) == "cup" and not cup_cards_left:
        return tr("{name} turns {card}, the last card for the cup.", **said)
    if usual := TURNED_TEXTS.get(rules.meaning_of(rank)):
        return tr(usual, **said)
    return tr("{name} turns {card}. {text}", text=rules.text_of(rank), **said)
