"""Explains what is wrong with a message that looks like an attempt at a move, but does not parse as one."""

from croupier_engine.cards.standard import RANKS
from croupier_engine.chat.buttons import buttons, ready_texts
from croupier_engine.chat.message import Message
from croupier_engine.chat.naming import STRANGER, Names
from croupier_engine.chat.parsing import Parser, is_idiom, verb_ends
from croupier_engine.chat.typed_cards import CardReader
from croupier_engine.chat.values import Values
from croupier_engine.chat.vocabulary import vocabulary
from croupier_engine.inputs import check_input, wrong_cards
from croupier_engine.language.translator import joined, player_name, tr
from croupier_engine.moves import Action, Move, betting_words
from croupier_engine.refusal import ambiguous, illegal


def refuse_near_miss(message: Message, offer: Action, move: type[Move], names: Names, private: bool) -> None:
    """Raises a helpful refusal if the message nearly answers this offer, which is the sender's own."""
    values = Values(message, names, bare=False)
    for end in verb_ends(
        message, vocabulary().phrases(move.action, move.words.verbs, betting_words(move).fallbacks)
    ):
        if any(it.kind == "text" for it in offer.inputs):
            if not private:
                _refuse_unmarked_text(message, end, offer, move, values)
        elif not offer.optional:
            _refuse_increment(message, end, offer, move, values)
            _refuse_number(message, end, offer, values, private)
            _refuse_stranger(message, end, offer, move, names, private)
            _refuse_unread_cards(message, end, offer, private)


def _refuse_unmarked_text(
    message: Message, end: int, offer: Action, move: type[Move], values: Values
) -> None:
    if len(offer.inputs) > 1 or message.match(0, vocabulary().pronouns, longest=2):
        return
    found = Parser(message, move, values).rest(end, offer.inputs)
    if found is not None and "?" not in message.text:
        detail = "That text could be chatter. For the move, put a colon after the verb."
        example = f"{message.typed(0, end)}: {ready_texts(offer.inputs[0])[0]}"
        text = tr("If that is your move, say it with a colon, as in “{example}”.", example=example)
        raise ambiguous(detail, text)


def _refuse_increment(message: Message, end: int, offer: Action, move: type[Move], values: Values) -> None:
    increments = vocabulary().phrases(betting_words(move).increments)
    start = message.past(end, vocabulary().links | increments)
    amount = any(message.match(at, increments) for at in range(end, start)) and values.amount(start)
    if amount and message.is_over(message.past(amount[1], vocabulary().courtesies)):
        for button in buttons(offer, move)[:1]:
            detail = f"That number is an increase. Send the total, as in `{button.text}`."
            text = tr("Say the total, as in “{example}”.", example=button.label)
            raise ambiguous(detail, text)


def _refuse_number(message: Message, end: int, offer: Action, values: Values, private: bool) -> None:
    """Refuses a wrong number, such as "call 5" when the call is 2, or "guess 15"."""
    amount = values.amount(message.past(end, vocabulary().links))
    if not amount or not message.is_over(amount[1]):
        return
    if offer.cost and not offer.inputs and not private:
        raise illegal("text", f"It costs {offer.cost}.", tr("It must be {least}.", least=offer.cost))
    if [it.kind for it in offer.inputs] == ["choice"] and set(offer.inputs[0].choices or ()) & set(RANKS):
        check_input(offer.inputs[0], str(amount[0]), private, offer.help)


def _refuse_unread_cards(message: Message, end: int, offer: Action, private: bool) -> None:
    """Refuses a verb with no cards after it, a slip such as "play 7x", or cards with words after them."""
    rest = [term for term in message.loose[end:] if term[0].isalnum()]
    is_attempt = all(term[0].isdecimal() for term in rest) and not is_idiom(message, end)
    for it in (it for it in offer.inputs if it.kind == "cards" and "?" not in message.text):
        found = CardReader(message, bare=False).cards(it, end)
        if found and not found[0].is_loose:
            detail = "That text has cards, and also words that are no part of the move."
            raise ambiguous(detail, tr("If that is your move, say only the cards."))
        if is_attempt or message.is_command:
            raise wrong_cards(it, private, offer.help, has_them=not rest)


def _refuse_stranger(
    message: Message, end: int, offer: Action, move: type[Move], names: Names, private: bool
) -> None:
    """Refuses an unknown name, such as "give Zed 3" when nobody is called Zed."""
    found = Parser(message, move, Values(message, names.with_strangers(), bare=False)).rest(end, offer.inputs)
    for it in offer.inputs:
        value = (found or {}).get(it.field)
        if STRANGER in ([share.who for share in value or ()] if it.kind == "split" else [value]):
            seats = () if private else it.seats or ()
            text = tr("Choose {choices}.", choices=joined(map(player_name, seats), "or")) if seats else None
            raise illegal(it.field, "A name in that text is no seat's label.", text)
