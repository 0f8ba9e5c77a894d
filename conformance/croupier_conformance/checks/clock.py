"""Checks whom the table waits for, that clocks do not restart, and that `turn` ids last as they should."""

from croupier_conformance.party import Moment, Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_engine.moves import Action
from croupier_engine.table.state.offers import awaited, turn_of
from croupier_engine.table.state.requests import Undo


class Clock:
    def after(self, step: Step) -> None:
        _check_waiting(step.after)
        if step.is_aside:
            _check_undisturbed(step.before, step.after)
        is_undo = step.answered and step.answered.action == Undo.action
        if not is_undo and (step.moves == 0 or (step.moves == 1 and step.answered)):
            _check_turns(step)


def _check_waiting(moment: Moment) -> None:
    if not (current := moment.table.playing):
        return
    waited_for = awaited(moment.offers)
    if not waited_for and current.timer_ends_at is None and not current.window:
        raise BrokenPromise(Promise.WAITING, "The round is not over, no move is awaited and no timer runs.")
    present = {seat.number for seat in moment.table.present}
    for offer in waited_for:
        seat = current.dealer if offer.seat is None else offer.seat
        if seat is not None and seat not in present:
            raise BrokenPromise(
                Promise.WAITING, f"It waits for seat {seat}, which has left, to {offer.action}."
            )


def _check_undisturbed(before: Moment, after: Moment) -> None:
    still = {(offer.seat, offer.action) for offer in awaited(after.offers)}
    for offer in awaited(before.offers):
        if (offer.seat, offer.action) not in still:
            raise BrokenPromise(Promise.UNDISTURBED, f"Seat {offer.seat} can no longer {offer.action}.")
    was = {(due.cause, due.seat): due.at for due in before.pending}
    for due in after.pending:
        gain = due.at - was.get((due.cause, due.seat), due.at)
        if gain > 0 and due.cause in ("late", "pause"):
            raise BrokenPromise(Promise.UNDISTURBED, f"Seat {due.seat} was given {gain} ms more.")


def _check_turns(step: Step) -> None:
    before, after = _by_turn(step.before), _by_turn(step.after)
    answered = before.get(step.answered.turn) if step.answered else None
    if step.answered and step.answered.turn in after:
        raise BrokenPromise(Promise.TURN, f"`{step.answered.action}` was answered, and keeps its turn.")
    still = {(offer.seat, offer.action) for offer in after.values()}
    for turn, offer in before.items():
        if turn not in after and (offer.seat, offer.action) in still and not _is_settled(offer, answered):
            raise BrokenPromise(
                Promise.TURN, f"Seat {offer.seat} can still {offer.action}, but not as {turn}."
            )


def _is_settled(offer: Action, answered: Action | None) -> bool:
    """An awaited move ends its seat's awaited offers and every challenge. A challenge ends all offers."""
    if answered and (answered.interrupts or (offer.interrupts and not answered.optional)):
        return True
    if answered is None or answered.seat != offer.seat:
        return False
    return offer is answered or not (offer.optional or answered.optional)


def _by_turn(moment: Moment) -> dict[str, Action]:
    current = moment.table.playing
    # An undo gets a new turn after each move.
    offers = [offer for offer in moment.offers if offer.action != Undo.action]
    return {turn_of(current, offer): offer for offer in offers} if current else {}
