"""Holds what a crowd was told against what the server now says."""

from collections import Counter

_HOSTS_OWN = {"round_started", "seat_added"}
_BOT = 3  # Di's seat


def audit(crowd, redis=None):
    """Checks every table, and returns how many events there were. Given the crowd's own Redis, also
    checks that it holds no table that nobody was told of."""
    assert crowd.counts["moves acknowledged"]
    events = 0
    for account in crowd.accounts:
        log, table = read_log(crowd, account)
        check_table(account, log, table)
        events += len(log)
    if redis:
        stored = {key.rpartition(b":")[2].decode() for key in redis.scan_iter("croupier:*:table:*", 1000)}
        assert stored == {account.id for account in crowd.accounts}, "a create was lost or repeated"
    return events


def read_log(crowd, account):
    log, page = [], {"next_after": 0, "has_more": True}
    while page["has_more"]:
        page = crowd.send("GET", f"{account.path}/events?after={page['next_after']}&limit=1000")
        log += page["events"]
    return log, page["table"]


def check_table(account, log, table):
    assert [event["seq"] for event in log] == list(range(1, table["version"] + 1)), "seq has a gap"
    _check_moves(account, log)
    assert account.streamed == log, "a stream showed something other than the log"
    _check_ledger(log, table)
    _check_cards(log)


def _check_moves(account, log):
    claims = Counter()
    for events in account.acknowledged:
        assert events, "an acknowledged move was lost: its client was sent no events"
        assert events == log[events[0]["seq"] - 1 : events[-1]["seq"]], "an acknowledged move was lost"
        claims.update(event["seq"] for event in events)
    assert set(claims.values()) <= {1}, "an acknowledged move was lost: two share a place in the log"

    opening, play, farewell = log[: account.opened_at], log[account.opened_at : -1], log[-1]
    names = [event["seat_added"]["name"] for event in (*opening[1:], farewell)]
    assert names == ["Ann", "Bo", "Cy", "Di", "Zed"], "no request accounts for a seat"
    clock_moved_at = None
    for event in play:
        if event["seq"] in claims:
            clock_moved_at = None
            continue
        if account.clocked or _is_timer_or_reaction(event):
            clock_moved_at = event["at"]
        by_the_clock = event["at"] == clock_moved_at and event["type"] not in _HOSTS_OWN
        assert by_the_clock, f"no request accounts for {event}"


def _is_timer_or_reaction(event):
    """What the clock may begin a change with at any table: a race's end, or the bot's optional move."""
    detail = event[event["type"]]
    match event["type"]:
        case "tap_counted" | "standing_rule_made":
            return detail["seat"] == _BOT
        case "tap_race_started":
            return detail.get("thumb_master") == _BOT
    return event["type"] == "tap_race_ended"


def _check_ledger(log, table):
    chips, drinks, brought = Counter(), Counter(), 0
    for event in log:
        match event["type"], event[event["type"]]:
            case "seat_added", {"seat": seat, "chips": amount}:
                chips[seat], brought = amount, brought + amount
            case "wagered", {"seat": seat, "cost": cost}:
                chips[seat] -= cost
            case "pot_won" | "chips_returned", {"seat": seat, "amount": amount}:
                chips[seat] += amount
            case "drank", {"seat": seat, "amount": amount}:
                drinks[seat] += amount
            case "round_ended", _:
                assert chips.total() == brought, "the chips do not add up"
    for seat in table["seats"]:
        assert seat["chips"] == chips[seat["seat"]], "the chips do not add up"
        assert seat["drinks"] == drinks[seat["seat"]], "the drinks do not add up"


def _check_cards(log):
    places, drawn = Counter(), set()
    for event in log:
        match event["type"], event[event["type"]]:
            case "round_started", _:
                places, drawn = Counter({("deck", None): 52}), set()
            case "shuffled", {"left_out": left_out}:
                assert places["deck", None] == 52 - len(left_out), "the cards do not add up"
                drawn = set(left_out)
            case "cards_moved", moved:
                source = _place(moved, "from")
                assert places[source] >= moved["count"], "the cards do not add up"
                places[source] -= moved["count"]
                places[_place(moved, "to")] += moved["count"]
                if moved["from_place"] == "deck":
                    assert drawn.isdisjoint(moved["cards"]), "the cards do not add up: one was dealt twice"
                    drawn.update(moved["cards"])


def _place(moved, end):
    """Only hands are counted seat by seat."""
    place = moved[f"{end}_place"]
    return place, moved[f"{end}_seat"] if place == "hand" else None
