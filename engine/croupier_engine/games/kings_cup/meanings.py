"""What a rank can mean, and what each usually does."""

from typing import Literal

from croupier_engine.language.translator import tr_later
from croupier_engine.shapes import ValueLabel

Meaning = Literal[
    "everyone",
    "you",
    "me",
    "neighbours",
    "mate",
    "race",
    "thumb_master",
    "rule",
    "rhyme",
    "category",
    "question",
    "cup",
]
# Meanings for which the drawer names someone.
Naming = Literal["you", "mate", "rhyme", "category", "question"]
CHALLENGES = ("rhyme", "category", "question")

USUAL_MEANINGS: dict[str, Meaning] = {
    "A": "everyone",
    "2": "you",
    "3": "me",
    "4": "race",
    "5": "thumb_master",
    "6": "neighbours",
    "7": "race",
    "8": "mate",
    "9": "rhyme",
    "10": "category",
    "J": "rule",
    "Q": "question",
    "K": "cup",
}

# A label's help is also read out to the whole table, so none says "you".
MEANING_LABELS = (
    ValueLabel("everyone", "everyone", "Everyone drinks."),
    ValueLabel("you", "you", "Whoever turns it picks someone to drink."),
    ValueLabel("me", "me", "Whoever turns it drinks."),
    ValueLabel("neighbours", "neighbours", "The players on either side drink."),
    ValueLabel("mate", "mate", "Whoever turns it picks a mate, who drinks with them from now on."),
    ValueLabel("race", "race", "Everyone taps, and the last to tap drinks."),
    ValueLabel(
        "thumb_master", "thumb master", "Whoever turns it is thumb master, and may start a race later."
    ),
    ValueLabel("rule", "rule", "Whoever turns it makes a rule for the rest of the round."),
    ValueLabel("rhyme", "rhyme", "Say a word, and take turns to rhyme with it until someone fails."),
    ValueLabel(
        "category", "category", "Pick a category, and take turns to name things in it until someone fails."
    ),
    ValueLabel("question", "question", "Ask each other questions until someone answers or hesitates."),
    ValueLabel("cup", "cup", "Whoever turns it pours into the cup. Whoever turns the last one drinks it."),
)
USUAL_TEXTS = {label.value: label.help for label in MEANING_LABELS}
MEANINGS_DESCRIBED = " ".join(f"`{meaning}`: {text}" for meaning, text in USUAL_TEXTS.items())

# Once a card is turned, "whoever turns it" has a name.
TURNED_TEXTS: dict[Meaning, str] = {
    "you": tr_later("{name} turns {card}, and picks someone to drink."),
    "me": tr_later("{name} turns {card}, and must drink."),
    "mate": tr_later("{name} turns {card}, and picks a mate, who drinks with them from now on."),
    "thumb_master": tr_later("{name} turns {card}, is thumb master, and may start a race later."),
    "rule": tr_later("{name} turns {card}, and makes a rule for the rest of the round."),
    "cup": tr_later("{name} turns {card}, and pours into the cup."),
}
