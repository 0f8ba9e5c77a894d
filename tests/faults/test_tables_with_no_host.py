"""Tables that run themselves, under drawn settings, while their servers and their Redis are killed."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

from tests.support.engine.chance import random_action, random_body
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import STUD
from tests.support.faults.audit import read_log
from tests.support.faults.crowd import QUICK_TO_RECOVER, Crowd
from tests.support.faults.harm import durable_redis, kill_worker, killed, wait_until_ready
from tests.support.servers import ForkedServer, eventually

ALWAYS = {
    "auto_start_seconds": 0,
    "fill_with_bots": True,
    "pause_ms": 20,
    "auto_deal": True,
    "turn_seconds": 1,
}
DRAWN = {"friends": True, "max_seats": 3, "idle_turns": 2, "keep_seats": True, "takebacks": True}


class Regulars:
    """Two people at one table, who play, take moves back, change phones, walk out and come back."""

    def __init__(self, crowd, number):
        self.crowd, self.send, self.rng = crowd, crowd.send, Random(number)
        # Between them the tables have each setting on and off.
        self.settings = ALWAYS | {
            name: it for place, (name, it) in enumerate(DRAWN.items()) if (number + place) % 3
        }
        created = self.send(
            "POST", "/v1/tables", {"game": (STUD, HOLDEM)[number % 2], "settings": self.settings}
        )
        self.path, self.code = f"/v1/tables/{created['table']['id']}", created["table"]["join_code"]
        self.acknowledged, self.arrivals, self.steps = [], Counter(), 0
        self.seated = {name: self._join(name) for name in ("Ann", "Bo")}

    def _join(self, name, resume=False):
        body = {"code": self.code, "name": name, "external_id": name, "resume": resume}
        seated = self.send("POST", "/v1/join", body)
        if resume:
            seat, token = self.seated[name]
            assert "code" not in self.send("POST", f"{self.path}/seats/{seat}/claim", {"allow": True}, token)
        self.arrivals["seat_resumed" if resume else "seat_added"] += 1
        return seated["seat"], seated["token"]

    def play(self, until):
        while not until.is_set():
            name, luck = self.rng.choice(list(self.seated)), self.rng.random()
            seat, token = self.seated[name]
            if luck < 0.03:
                self.send("DELETE", f"{self.path}/seats/{seat}", token=token)
                self.seated[name] = self._join(name)
            elif luck < 0.06 and self.settings.get("friends"):
                self.seated[name] = self._join(name, resume=True)
            elif luck < 0.1:
                self.send("PATCH", f"{self.path}/seats/{seat}", {"sitting_out": False}, token)
            elif actions := self.send("GET", self.path, token=token)["actions"]:
                action = random_action(self.rng, actions)
                body = random_body(self.rng, action) | {"if_turn": action["turn"]}
                reply = self.send("POST", f"{self.path}/{action['action']}", body, token)
                assert reply.get("code") in (None, "stale_turn", "not_enough_players"), reply
                self.acknowledged += reply.get("events", ())
            else:
                until.wait(0.02)
            self.steps += 1
        for seat, token in self.seated.values():
            self.send("DELETE", f"{self.path}/seats/{seat}", token=token)

    def audit(self):
        eventually(lambda: self.send("GET", self.path)["status"] != "playing", 60, "the bots to finish")
        log, table = read_log(self.crowd, self)
        assert [event["seq"] for event in log] == list(range(1, table["version"] + 1))
        assert all(event == log[event["seq"] - 1] for event in self.acknowledged), "a move was lost"
        assert len({event["seq"] for event in self.acknowledged}) == len(self.acknowledged)

        people = (event["type"] for event in log if not event[event["type"]].get("bot"))
        assert Counter(kind for kind in people if kind in self.arrivals) == self.arrivals, (
            "a join was repeated"
        )
        bounds = [event for event in log if event["type"] in ("round_started", "round_ended")]
        rounds = [
            (number, bounds[2 * number - 2]["seq"], bounds[2 * number - 1]["seq"])
            for number in range(len(bounds) // 2, 0, -1)
        ]
        listed = self.send("GET", f"{self.path}/rounds?limit=100")["rounds"]
        assert [(past["round"], past["first_seq"], past["last_seq"]) for past in listed] == rounds[:100]
        assert all(sum(result["chips"] for result in past["results"]) == 0 for past in listed)
        return Counter(event["type"] for event in log)


def test_rounds_start_once_and_their_history_is_the_logs_under_kills(tmp_path):
    with (
        durable_redis(tmp_path / "redis") as redis,
        ForkedServer(tmp_path / "one", redis_url=redis.url, **QUICK_TO_RECOVER) as one,
        ForkedServer(tmp_path / "two", redis_url=redis.url, **QUICK_TO_RECOVER) as two,
        ThreadPoolExecutor() as threads,
    ):
        crowd, over = Crowd(one.url, two.url), Event()
        tables = [Regulars(crowd, number) for number in range(3)]
        playing = [threads.submit(table.play, over) for table in tables]

        def plays_on():
            wanted = [table.steps + 40 for table in tables]
            eventually(
                lambda: all(
                    it.done() or table.steps >= least
                    for it, table, least in zip(playing, tables, wanted, strict=True)
                ),
                60,
            )

        try:
            plays_on()
            kill_worker(one)
            plays_on()
            with killed(redis):
                eventually(lambda: "Redis failed" in one.log + two.log)
            wait_until_ready(two)
            plays_on()
        finally:
            over.set()
        for it in playing:
            it.result()
        happened = sum((table.audit() for table in tables), Counter())
    assert crowd.counts["retries"]
    assert happened["round_started"] > len(tables)
    assert '"level":"error"' not in two.log
