"""Holds a table's finished rounds to its log."""

from tests.support.api import ok


def check_history(party):
    log, listed = party.log(), ok(party.send(None, "GET", "/rounds"))["rounds"]
    endings = [event["seq"] for event in reversed(log) if event["type"] == "round_ended"]
    assert [past["last_seq"] for past in listed] == endings
    for past in listed:
        first, last = log[past["first_seq"] - 1], log[past["last_seq"] - 1]
        started, ended = first["round_started"], last["round_ended"]
        assert (past["round"], past["game"]) == (started["round"], started["game"])
        assert (past["round"], past["reason"]) == (ended["round"], ended["reason"])
        assert (past["started_at"], past["ended_at"]) == (first["at"], last["at"])
        results = [{name: it[name] for name in it.keys() - {"name", "external_id"}} for it in past["results"]]
        assert results == [{"points": 0} | it for it in ended["results"]], "older events have no points"
        assert past.get("house_chips") == ended.get("house_chips")
        after = log[past["last_seq"]] if past["last_seq"] < len(log) else {}
        assert past.get("match_winners") == after.get("match_ended", {}).get("winners")
