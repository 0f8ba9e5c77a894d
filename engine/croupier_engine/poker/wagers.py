"""Connects a betting round to the table: builds its offers, and announces its wagers."""

from collections.abc import Sequence
from functools import lru_cache

from croupier_engine.inputs import Input
from croupier_engine.language.translator import current_translator, tr, tr_later, trn
from croupier_engine.moves import Action, Move
from croupier_engine.play import AnyPlay
from croupier_engine.poker import betting as rules
from croupier_engine.poker.bets import Bet
from croupier_engine.poker.betting import Betting, Limits
from croupier_engine.poker.poker_events import BettingOpened, Checked, ChipsReturned, Wager, Wagered

# Each wager has a usual text, and one for when it takes the seat's last chip.
_TEXTS: dict[Wager, tuple[str, str]] = {
    "ante": (tr_later("{name} antes {amount}."), tr_later("{name} antes {amount} and is all-in.")),
    "bring_in": (
        tr_later("{name} brings it in for {amount}."),
        tr_later("{name} brings it in for {amount} and is all-in."),
    ),
    "small_blind": (
        tr_later("{name} posts a small blind of {amount}."),
        tr_later("{name} posts a small blind of {amount} and is all-in."),
    ),
    "big_blind": (
        tr_later("{name} posts a big blind of {amount}."),
        tr_later("{name} posts a big blind of {amount} and is all-in."),
    ),
    "bet": (tr_later("{name} bets {amount}."), tr_later("{name} bets {amount} and is all-in.")),
    "raise": (tr_later("{name} raises to {amount}."), tr_later("{name} raises to {amount} and is all-in.")),
    "call": (tr_later("{name} calls {amount}."), tr_later("{name} calls {amount} and is all-in.")),
}


def announce_opening(play: AnyPlay, betting: Betting, number: int) -> None:
    seat = betting.to_act[0]
    text = tr("Betting round {number} starts with {name}.", number=number, name=play.names[seat])
    play.say(BettingOpened(number, seat), text, "minor")


def offers(betting: Betting, limits: Limits) -> Sequence[Action]:
    translator = current_translator()
    return _offers(betting, limits, translator.language, translator.catalogue)


@lru_cache(maxsize=256)
def _offers(betting: Betting, limits: Limits, *spoken_in: object) -> tuple[Action, ...]:
    """Cached, because the table asks after a move, for each view, and again before the next move."""
    bettor = betting.of(betting.to_act[0])
    seat, total, everything = bettor.seat, rules.call_total(betting, bettor), bettor.bet + bettor.stack
    if cost := total - bettor.bet:
        prompt, all_in = tr("Call {amount}", amount=cost), total == everything or None
        actions = [Action(action="call", seat=seat, prompt=prompt, amount=total, cost=cost, all_in=all_in)]
    else:
        actions = [Action(action="check", seat=seat, prompt=tr("Check"))]
    if allowed := rules.raise_range(betting, limits):
        least, most = allowed
        actions.append(
            Action(
                action="raise" if betting.level else "bet",
                seat=seat,
                prompt=_prompt_to_raise(betting, least, most),
                inputs=(Input.number("amount", least, most),),
                all_in=most == everything or None,
            )
        )
    return (*actions, Action(action="fold", seat=seat, prompt=tr("Fold")))


def _prompt_to_raise(betting: Betting, least: int, most: int) -> str:
    if least < most:
        return tr("Raise") if betting.level else tr("Bet")
    return tr("Raise to {amount}", amount=least) if betting.level else tr("Bet {amount}", amount=least)


def act(play: AnyPlay, betting: Betting, limits: Limits, offer: Action, move: Move) -> Betting:
    """Applies a check, call, bet or raise. A fold involves cards, so each game handles that itself."""
    if isinstance(move, Bet):
        raised = rules.raise_to(betting, limits, move.amount or offer.inputs[0].min or 0)
        return wagered(play, "raise" if betting.level else "bet", betting, raised)
    if offer.cost:
        return wagered(play, "call", betting, rules.call(betting))
    seat = betting.to_act[0]
    play.say(Checked(seat), tr("{name} checks.", name=play.names[seat]))
    return rules.call(betting)


def close_round(play: AnyPlay, betting: Betting) -> Betting:
    seat, excess = rules.uncalled(betting)
    if excess:
        text = trn(
            "{name} takes back {count} uncalled chip.",
            "{name} takes back {count} uncalled chips.",
            excess,
            name=play.names[seat],
        )
        play.say(ChipsReturned(seat, excess), text)
    return rules.close_round(betting)


def wagered(play: AnyPlay, kind: Wager, before: Betting, after: Betting) -> Betting:
    """Announces the chips that the acting seat put in between `before` and `after`, and returns `after`."""
    bettor = after.of(before.to_act[0])
    cost = before.of(bettor.seat).stack - bettor.stack
    announce(play, Wagered(bettor.seat, kind, bettor.bet, cost, all_in=not bettor.stack))
    return after


def announce(play: AnyPlay, wager: Wagered, quietly: bool = False) -> None:
    amount = wager.cost if wager.kind == "call" else wager.amount
    text = tr(_TEXTS[wager.kind][wager.all_in], name=play.names[wager.seat], amount=amount)
    play.say(wager, text, "minor" if quietly and not wager.all_in else "normal")
