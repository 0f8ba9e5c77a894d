"""English for event texts and refusals."""

from collections.abc import Iterable

from croupier_engine.cards import RANKS, rank_of, suit_of

RANK_NAMES = dict(
    zip(RANKS, "ace two three four five six seven eight nine ten jack queen king".split(), strict=True)
)
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_ENDING_IN_IE = ("brownies", "cookies", "pies", "selfies", "smoothies")


def face(card: str) -> str:
    return rank_of(card) + SUIT_SIGNS[suit_of(card)]


def faces(cards: Iterable[str]) -> str:
    return " ".join(map(face, cards))


def rank_plural(rank: str) -> str:
    return "sixes" if rank == "6" else RANK_NAMES[rank] + "s"


def with_article(phrase: str) -> str:
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"


def counted(amount: int, plural: str) -> str:
    return f"{amount:,} {_singular(plural) if amount == 1 else plural}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def _singular(plural: str) -> str:
    head, of, rest = plural.partition(" of ")
    if of:
        return _singular(head) + of + rest
    word = plural.lower()
    if word.endswith(("sses", "ches", "shes", "xes")):
        return plural[:-2]
    if word.endswith("ies") and not word.endswith(_ENDING_IN_IE):
        return plural[:-3] + ("Y" if plural.isupper() else "y")
    return plural[:-1] if word.endswith("s") and not word.endswith("ss") and word != "s" else plural
