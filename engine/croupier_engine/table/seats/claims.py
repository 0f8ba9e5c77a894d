"""Claims: how a seat moves to another device, without its hidden cards reaching another player.

Only the token that holds a seat can hand over its cards. If anyone else allows a claim, the claim waits until
the seat holds no hidden cards. The old token is then "displaced", and may take the seat back.
"""

import hmac
from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from croupier_engine.bounds import bounded
from croupier_engine.language.translator import player_name, tr
from croupier_engine.refusal import Refusal, TryLater, invalid
from croupier_engine.table.state.callers import HOST, Caller
from croupier_engine.table.state.events import ClaimAnswered, ClaimLapsed, SeatClaimed, SeatResumed
from croupier_engine.table.state.hidden import has_secrets
from croupier_engine.table.state.log import Handover, Log
from croupier_engine.table.state.model import Claim, Displaced, Seat, Table
from croupier_engine.table.state.requests import ClaimAnswer

LAPSE_MS = 2 * 60_000
COUNTED_MS = 10 * 60_000
MOST_FOR_A_SEAT, MOST_FOR_A_TABLE = 5, 20  # claims within COUNTED_MS
_MOST_DISPLACED = 8  # for one seat


def resume(log: Log, table: Table, caller: Caller, seat: Seat, hosted: bool) -> Table:
    """Gives a new token the seat at once if the caller has a right to it, and otherwise makes a claim."""
    log.seated = seat.number
    if _holds(caller, seat):
        return hand_over(log, table, seat, hosted)
    if former := _displaced(table, caller, seat.number):
        return _take_back(log, table, former, hosted)
    return _make_claim(log, table, seat, hosted)


def answer(log: Log, table: Table, caller: Caller, number: int, request: ClaimAnswer) -> Table:
    request = bounded(request)
    if caller.role == "spectator":
        return _answer_as_displaced(log, table, caller, number, request)
    seat = table.seat(number)
    claim, is_own = _claim_meant(table, seat, request), _holds(caller, seat)
    if claim.allowed and request.allow and not is_own:
        return table
    text = _answer_text(claim, request.allow, caller, must_wait=not is_own and has_secrets(table, number))
    log.say(ClaimAnswered(number, claim.mark, request.allow, caller.seat), text)
    table = _without(table, claim)
    if not request.allow:
        return table
    if not is_own:
        table = _close_claims_on(log, table, number)
        return replace(table, claims=(*table.claims, replace(claim, allowed=True)))
    log.handovers.append(Handover(number, claim.number))
    # A claim that the seat's own holder allows does not count towards the limit.
    counted = tuple(it for it in table.recent_claims if it.number != claim.number)
    return hand_over(log, replace(table, recent_claims=counted), seat, claim.hosted)


def hand_over(log: Log, table: Table, seat: Seat, hosted: bool, withheld: bool = False) -> Table:
    """Gives the seat to its new holder, and closes every other claim on it."""
    if withheld:
        text = tr("{name} takes the seat back, without seeing the cards dealt meanwhile.", name=seat.in_text)
    elif hosted:
        text = tr("{name} carries on from the host's device.", name=seat.in_text)
    else:
        text = tr("{name} carries on from another device.", name=seat.in_text)
    log.say(SeatResumed(seat.number, withheld or None), text)
    return _close_claims_on(log, table, seat.number).having(replace(seat, hosted=hosted, timeouts=0))


def apply_allowed(log: Log, table: Table) -> Table:
    """Hands over each allowed claim whose seat now holds no hidden cards, and stops withholding cards.

    It runs after every move, because the next move may deal the seat new cards.
    """
    for claim in table.claims:
        if claim.allowed and not has_secrets(table, claim.seat):
            table = _displace_holder(log, _without(table, claim), claim)
    if (current := table.playing) and current.withheld:
        still = tuple(seat for seat in current.withheld if has_secrets(table, seat))
        table = replace(table, round=replace(current, withheld=still))
    return table


def lapses_at(claim: Claim) -> int | None:
    return None if claim.allowed else claim.made_at + LAPSE_MS


def drop_lapsed(log: Log, table: Table) -> Table:
    late = [it for it in table.claims if (at := lapses_at(it)) is not None and log.with_grace(at) <= log.now]
    return _lapse(log, table, late)


def forget_seat(log: Log, table: Table, seat: int) -> Table:
    """Drops the claims and displaced tokens of a seat that left, so they cannot take it if it returns."""
    displaced = tuple(it for it in table.displaced if it.seat != seat)
    return replace(_close_claims_on(log, table, seat), displaced=displaced)


def reset_for_new_code(log: Log, table: Table) -> Table:
    """Closes all claims and resets their limits, since the person being kept out may have used them."""
    return replace(_lapse(log, table, table.claims), recent_claims=())


def _holds(caller: Caller, seat: Seat) -> bool:
    return caller.seat == seat.number or (caller == HOST and seat.hosted)


def _displaced(table: Table, caller: Caller, seat: int) -> Displaced | None:
    of_seat = (it for it in table.displaced if it.seat == seat)
    return next(
        (it for it in of_seat if it.number == caller.displaced or (caller == HOST and it.hosted)), None
    )


def _make_claim(log: Log, table: Table, seat: Seat, hosted: bool) -> Table:
    recent = [it for it in table.recent_claims if it.made_at + COUNTED_MS > log.now]
    _check_limit(log.now, [it for it in recent if it.seat == seat.number], MOST_FOR_A_SEAT)
    _check_limit(log.now, recent, MOST_FOR_A_TABLE)
    log.claimed = log.last_seq(table) + 1
    claim = Claim(log.claimed, seat.number, _new_mark(table, (*recent, *table.claims)), log.now, hosted)
    values = {"name": seat.in_text, "mark": claim.mark}
    if hosted:
        text = tr("The host asks to carry on as {name}, with the mark {mark}.", **values)
    else:
        text = tr("Someone asks to carry on as {name} from another device, with the mark {mark}.", **values)
    log.say(SeatClaimed(seat.number, claim.mark), text)
    return replace(table, claims=(*table.claims, claim), recent_claims=(*recent, claim))


def _check_limit(now: int, counted: list[Claim], most: int) -> None:
    if len(counted) >= most:
        seconds = (counted[0].made_at + COUNTED_MS - now) // 1000 + 1
        detail = f"There have been {most} claims of late. Try again in {seconds} s, or with a new join code."
        text = tr("There have been too many requests for a seat, so ask the table for a new code.")
        raise TryLater("too_many_claims", detail, seconds, text)


def _new_mark(table: Table, others: tuple[Claim, ...]) -> str:
    """Four digits that identify a claim. They come from the secret seed, so nobody can predict them."""
    digests = (hmac.digest(table.next_seed, f"mark:{table.version}:{n}".encode(), "sha256") for n in count())
    marks = (str(1000 + int.from_bytes(digest) % 9000) for digest in digests)
    return next(mark for mark in marks if all(mark != it.mark for it in others))


def _claim_meant(table: Table, seat: Seat, request: ClaimAnswer) -> Claim:
    meant = [it for it in table.claims if it.seat == seat.number and request.mark in (None, it.mark)]
    if len(meant) > 1:
        detail = "This seat has several claims. Send the `mark` that the claimant's screen shows."
        raise invalid("mark", detail, tr("Several are asking for that seat, so say which mark you mean."))
    if not meant:
        detail = "This seat has no such claim. The table's `claims` list those that are open."
        raise Refusal("action_not_available", detail, text=tr("That request for a seat is no longer open."))
    return meant[0]


def _answer_text(claim: Claim, allow: bool, caller: Caller, must_wait: bool) -> str:
    who = tr("The host") if caller.seat is None else player_name(caller.seat)
    values = {"who": who, "name": player_name(claim.seat), "mark": claim.mark}
    if not allow:
        return tr("{who} refuses request {mark} for {name}'s seat.", **values)
    if must_wait:
        return tr("{who} allows request {mark} for {name}'s seat, once it holds no hidden cards.", **values)
    return tr("{who} allows request {mark} for {name}'s seat.", **values)


def _displace_holder(log: Log, table: Table, claim: Claim) -> Table:
    seat = table.seat(claim.seat)
    former = Displaced(log.last_seq(table) + 1, seat.number, seat.hosted)
    log.handovers.append(Handover(seat.number, claim.number, former.number))
    # The earliest tokens are kept, so that repeated claims cannot push out the first owner's.
    dropped = [it for it in table.displaced if it.seat == seat.number][_MOST_DISPLACED - 1 :]
    displaced = (*(it for it in table.displaced if it not in dropped), former)
    return hand_over(log, replace(table, displaced=displaced), seat, claim.hosted)


def _answer_as_displaced(log: Log, table: Table, caller: Caller, number: int, request: ClaimAnswer) -> Table:
    """A displaced token takes its seat back: for the claim that it allows, or else for itself."""
    former = _displaced(table, caller, number)
    if not former:
        raise Refusal("unauthorized", "That token holds no seat here, and was not displaced from this one.")
    if not request.allow:
        log.handovers.append(Handover(number, former.number))
        return _take_back(log, table, former, former.hosted)  # the host knows a hosted seat's token
    claim = _claim_meant(table, table.seat(number), request)
    log.handovers.append(Handover(number, claim.number))
    return _take_back(log, _without(table, claim), former, claim.hosted)


def _take_back(log: Log, table: Table, former: Displaced, hosted: bool) -> Table:
    """Returns a seat to a displaced token. Tokens that held the seat after it lose their right to it.

    Any hidden cards were dealt to a later holder, so they are withheld from the returning player.
    """
    earlier = tuple(it for it in table.displaced if it.seat != former.seat or it.number < former.number)
    table, current = replace(table, displaced=earlier), table.playing
    withheld = has_secrets(table, former.seat)
    if current and withheld and former.seat not in current.withheld:
        table = replace(table, round=replace(current, withheld=(*current.withheld, former.seat)))
    return hand_over(log, table, table.seat(former.seat), hosted, withheld)


def _close_claims_on(log: Log, table: Table, seat: int) -> Table:
    return _lapse(log, table, [it for it in table.claims if it.seat == seat])


def _lapse(log: Log, table: Table, claims: Iterable[Claim]) -> Table:
    for claim in claims:
        name = player_name(claim.seat)
        text = tr("Request {mark} for {name}'s seat has lapsed.", mark=claim.mark, name=name)
        log.say(ClaimLapsed(claim.seat, claim.mark), text, "minor")
        table = _without(table, claim)
    return table


def _without(table: Table, claim: Claim) -> Table:
    return replace(table, claims=tuple(it for it in table.claims if it.number != claim.number))
