"""Input as people type it gives the clean result, or a refusal that names the cause."""

import json
import sys
from random import Random

import pytest

from tests.support.api import code, ok
from tests.support.engine.chance import MOVES
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import DEALER, DRINKING, STUD

pytestmark = pytest.mark.any_redis

ZOE = '{"game": "fuck_the_dealer",\r\n "players": [{"name": "Zoë"}]}\r\n'


def create(api, **body):
    return api.post("/v1/tables", {"game": STUD} | body)


@pytest.mark.parametrize("typed", ["q", " Q ", "queen", "Queens", 12, "12", 12.0, "Ｑ"], ids=repr)
def test_a_rank_is_read_however_it_is_typed(api, typed):
    events = api.table().start("Q♦").act("Bo", "guess", guess=typed)["events"]
    assert events[0]["guessed"] == {"seat": 1, "guess": "Q", "right": True}


def test_games_options_and_numbers_are_read_however_they_are_typed(api):
    rules = {"betting": " No-Limit", "ante": "4", "small_bet": 4.0, "big_bet": " 8.0 ", "heads_up": "TRUE"}
    typed = create(
        api, game=" Good-Bad-Ugly Stud ", rules={"good-bad-ugly-stud": rules}, settings=None, players=None
    )
    clean = create(
        api, rules={STUD: {"betting": "no_limit", "ante": 4, "small_bet": 4, "big_bet": 8, "heads_up": True}}
    )
    assert ok(typed)["table"]["rules"] == ok(clean)["table"]["rules"]


@pytest.mark.parametrize(
    "amount",
    [2.5, "2.5", True, "", "four", "1,000", "1.000", [4], {}, -1, 10**12 + 1, 10**400, 1e300],
    ids=lambda amount: repr(amount)[:20],
)
def test_an_amount_that_is_not_plainly_a_whole_number_is_refused(api, amount):
    refusal = create(api, players=[{"name": "Ann"}, {"name": "Bo", "chips": amount}])
    assert code(refusal) == (422, "invalid_request")
    assert [error["field"] for error in refusal.json()["errors"]] == ["players[1].chips"]


@pytest.mark.parametrize(
    ("body", "field", "advice"),
    [
        ({"player": []}, "player", "game, players, rules, settings, external_id and metadata"),
        ({"typo": None}, "typo", "Unknown field"),
        ({"settings": {"autodeal": True}}, "settings.autodeal", "auto_deal"),
        ({"rules": {"ante": 0}}, "rules.ante", STUD),
        ({"rules": {STUD: {"betting": "limitless"}}}, f"rules.{STUD}.betting", "pot_limit or no_limit"),
        ({"rules": {STUD: {}, STUD.upper(): {}}}, "rules", "twice"),
        ({"settings": {"locked": 2}}, "settings.locked", "true or false"),
        ({"game": None}, "game", "required"),
        ({"game": "poker"}, "game", DRINKING),
        ({"players": ["Ann"]}, "players[0]", "object"),
        ({"players": "Ann"}, "players", "list"),
        ({"players": [{"name": "A"}] * 21}, "players", "20"),
        ({"players": [{"name": "A", "external_id": "x" * 129}]}, "players[0].external_id", "128"),
    ],
)
def test_a_fault_of_form_names_the_field_and_the_fix(api, body, field, advice):
    (error,) = create(api, **body).json()["errors"]
    assert error["field"] == field
    assert advice in error["detail"]


@pytest.mark.parametrize("name", ["李小龍", "Zoë", "👩‍👩‍👧‍👦", "مریم‌جان", "<b>&amp;\"'{0}%s", "x" * 40, "7"])
def test_a_name_in_any_script_stays_as_typed(api, name):
    party = api.table(game=DRINKING)
    assert party.join(f" {name}\n")["table"]["seats"][3]["name"] == name
    assert party.log()[-1]["text"] in (f"{name} sits down.", f"\u2068{name}\u2069 sits down.")
    assert ("\u2068" in party.log()[-1]["text"]) == (name == "مریم‌جان")


@pytest.mark.parametrize(
    "name", ["", "   ", "\u200b", "\ufe0f", "x" * 41, "A\nB", "A\x00", "A\x7fB", "A\x85B", 7, None]
)
def test_a_name_that_is_empty_long_or_has_control_characters_is_refused(api, name):
    assert create(api, players=[{"name": name}]).json()["errors"][0]["field"] == "players[0].name"


def test_a_cut_is_kept_exactly_up_to_its_limit(api):
    party = api.table()
    assert code(party.attempt("Host", "start", cut="x" * 201)) == (422, "invalid_request")
    assert party.start(cut=" Ünï " * 40).view()["shuffle"]["cut"] == " Ünï " * 40


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "label", [None, "application/x-www-form-urlencoded", "text/plain; charset=latin-1", "multipart/form-data"]
)
def test_a_body_is_json_whatever_it_is_labelled(api, label, encoding):
    response = api.post("/v1/tables", content=ZOE.encode(encoding), headers={"Content-Type": label})
    assert ok(response)["table"]["seats"][0]["name"] == "Zoë"


@pytest.mark.parametrize("body", [b"", b" \r\n", b"{}", b"null", b"\xef\xbb\xbf", iter([b"{", b"}"])])
def test_an_empty_body_is_an_empty_object(api, body):
    assert ok(api.table().send("Host", "POST", "/start", content=body))["table"]["status"] == "playing"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (ZOE.encode("cp1252"), "ANSI"),
        (b"'{game:fuck_the_dealer}'", "double quotes"),
        ("{“game”: “fuck_the_dealer”}".encode(), "straight double quotes"),
        (b'{"game": "fuck_the_dealer",}', "trailing comma"),
        (b'{"game": NaN}', "NaN"),
        (b'{"game": ' + b"9" * 9000 + b"}", "digits"),
        (b"[" * 16_000, "nested" if sys.version_info < (3, 14) else "column 16001"),  # 3.14 can go that deep
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_body_that_is_not_json_is_refused_with_its_cause(api, body, cause):
    refusal = api.post("/v1/tables", content=body)
    assert code(refusal) == (400, "malformed_json")
    assert cause in refusal.json()["detail"]


@pytest.mark.parametrize(
    ("members", "field", "cause"),
    [
        (r'"players": [{"name": "A\ud83d"}]', "players[0].name", "surrogate"),
        (r'"\ud83d": 1', "?", "Unknown field"),
        ('"settings": {"pause_ms": 1e999}', "settings.pause_ms", "whole number"),
        ('"game": "good_bad_ugly"', "game", "twice"),
    ],
)
def test_json_that_has_no_one_meaning_is_refused_by_field(api, members, field, cause):
    (error,) = api.post("/v1/tables", content=f'{{"game": "{DEALER}", {members}}}').json()["errors"]
    assert (error["field"], cause in error["detail"]) == (field, True)


def test_what_a_route_would_ignore_is_refused_and_changes_nothing(api):
    party = api.table().start()
    before = party.view("Bo")
    ignored = {
        "seat": party.send("Host", "POST", "/guess", {"guess": "7"}, params={"seat": 2}),
        "if_version": party.send("Host", "DELETE", "/seats/1", {"if_version": 1}),
        "hosted": party.send("Host", "POST", "/seats/1/token", {"hosted": False}),
        "force": party.send("Host", "DELETE", params={"force": "no"}),
        "game": api.get("/v1/games", params={"game": STUD}),
    }
    assert [refusal.json()["errors"][0]["field"] for refusal in ignored.values()] == list(ignored)
    assert code(party.send("Host", "POST", "/seats/1/token", content=b"{oops")) == (400, "malformed_json")
    assert code(party.send("Host", "DELETE", "/seats/-1")) == (404, "seat_not_found")
    assert party.view("Bo") == before
    assert party.send("Host", "POST", "/seats/1/token", {}).status_code == 201


def test_a_stray_query_is_pointed_to_the_body_only_where_the_route_takes_one(api):
    party = api.table()
    with_body = party.send("Host", "POST", "/start", params={"dealer": 1})
    without = party.send(None, "GET", "/socket", params={"after": 0})
    assert with_body.json()["detail"].endswith("Leave out dealer, or put it in the body.")
    assert without.json()["detail"].endswith("Leave out after.")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_be_sixteen_kibibytes_and_no_more(api, chunked):
    def post(size):
        body = ZOE.encode().ljust(size)
        return api.post("/v1/tables", content=iter([body]) if chunked else body)

    assert post(16_384).status_code == 201
    assert code(post(16_385)) == code(post(5_000_000)) == (413, "too_large")


SCRAPS = [
    *(
        None,
        True,
        False,
        0,
        1,
        2,
        -1,
        7,
        2.5,
        2**63,
        -(10**30),
        "",
        " ",
        "7",
        "٣",
        "²",
        "7H",
        "red",
        "_schema",
    ),
    *("\x00", "\udc00", "ß", "İ", "🂡", "x" * 300, DEALER, STUD, "no_limit", "{min}", "%s"),
]
NAMES = [
    *(
        "game",
        "players",
        "rules",
        "settings",
        "name",
        "bot",
        "chips",
        "external_id",
        "code",
        "position",
        "seat",
    ),
    *(
        "sitting_out",
        "if_version",
        "cut",
        "dealer",
        "house_deals",
        "stack",
        "guess",
        "drinks",
        "to",
        "amount",
    ),
    *(
        "card",
        "ante",
        "betting",
        "unit",
        "turn_seconds",
        "test",
        "after",
        "limit",
        "",
        "_schema",
        DEALER,
        STUD,
    ),
]


def scrap(rng, depth=3):
    kind = rng.random() if depth else 1
    if kind < 0.3:
        return {rng.choice(NAMES): scrap(rng, depth - 1) for _ in range(rng.randint(0, 2))}
    return [scrap(rng, depth - 1) for _ in range(rng.randint(0, 3))] if kind < 0.45 else rng.choice(SCRAPS)


@pytest.mark.parametrize("game", [DEALER, DRINKING, STUD, HOLDEM])
def test_no_scrap_of_input_is_a_server_error_and_no_refusal_changes_anything(api, game):
    rng, party = Random(game), api.table(game=game, settings={"shared_control": True}).start()
    routes = [
        ("PATCH", ""),
        ("POST", "/seats"),
        ("PATCH", "/seats/1"),
        *(("POST", f"/{name}") for name in MOVES),
    ]
    version = party.view()["version"]
    for _ in range(250):
        method, tail = rng.choice(routes)
        schema = api.spec.operation(method, party.path + tail)["requestBody"]["content"]["application/json"]
        own = api.spec.document["components"]["schemas"][schema["schema"]["$ref"].rpartition("/")[2]]
        body = json.dumps({name: scrap(rng) for name in own["properties"] if rng.random() < 0.4}).encode()
        if rng.random() < 0.15:
            at = rng.randrange(len(body))
            body = body[:at] + rng.randbytes(rng.randint(0, 2)) + body[at + 1 :]
        response = party.send(rng.choice(["Host", "Bo"]), method, tail, content=body)
        assert response.status_code < 500, body
        version = response.json()["table"]["version"] if response.is_success else version
        query = {
            rng.choice(["after", "seat", "limit", ""]): str(rng.choice(SCRAPS))
            .encode(errors="replace")
            .decode()
        }
        assert party.send("Host", "GET", "/events", params=query).status_code < 500, query
        assert api.post(
            "/v1/join", content=json.dumps({"code": scrap(rng), "name": scrap(rng)})
        ).status_code in (404, 422)
    assert party.view()["version"] == version
