"""The settings that govern texts, the list of games, and the text of a refusal."""

import pytest

from croupier_engine.games import GAMES
from croupier_engine.language.catalogues import LANGUAGES, catalogue
from tests.support.api import Api, code, ok
from tests.support.engine.story import DEALER, STUD


def texts(reply):
    return [event["text"] for event in reply["events"]]


@pytest.mark.parametrize(("typed", "language"), [("pt-BR", "pt"), ("DE", "de"), (" es_419", "es")])
def test_a_language_is_read_with_a_region_or_in_capitals(api, typed, language):
    assert api.table(settings={"language": typed}).view()["settings"]["language"] == language
    assert ok(api.get("/v1/games", params={"language": typed})) == ok(
        api.get(f"/v1/games?language={language}")
    )


def test_an_unknown_language_is_refused(api):
    assert code(api.get("/v1/games?language=it")) == (422, "invalid_request")
    assert code(api.post("/v1/tables", {"game": DEALER, "settings": {"language": "it"}}))[0] == 422


def test_a_new_language_governs_what_follows_and_leaves_the_log_alone(api):
    party = api.table("Ann Bo").start("KH")
    before = party.log()
    assert texts(party.patch(settings={"language": "es"})) == ["Nuevos ajustes: idioma (español)."]
    assert party.view("Bo")["actions"][0]["prompt"] == "Adivina la carta"
    assert texts(party.act("Bo", "guess", guess="7")) == ["Bo dice siete: es mayor."]
    assert party.log()[: len(before)] == before


def test_accept_language_changes_nothing(api):
    party, german = api.table().start(), {"headers": {"Accept-Language": "de"}}
    assert ok(api.get("/v1/games", **german)) == ok(api.get("/v1/games"))
    assert ok(party.send("Bo", "GET", **german)) == party.view("Bo")
    assert party.send("Cy", "POST", "/guess", {"guess": 7}, **german).json()["text"] == "It is Bo's turn."


@pytest.mark.parametrize(
    ("settings", "one", "two"),
    [
        ({"language": "de"}, "Ann trinkt 1.", "Ann hatte 3 Schlucke."),
        (
            {"language": "de", "unit": "Punkte", "unit_one": "Punkt"},
            "Ann bekommt 1 Punkt.",
            "hatte 3 Punkte.",
        ),
        ({"language": "es", "unit": "besos"}, "Ann se lleva 1 besos.", "llevó 3 besos."),
        ({"unit": "geese", "unit_one": "goose"}, "Ann takes 1 goose.", "Ann had 3 geese."),
        ({"unit": "{name}s"}, "Ann takes 1 {name}.", "Ann had 3 {name}s."),
    ],
)
def test_a_unit_has_its_singular(api, settings, one, two):
    party = api.table("Ann Bo", settings=settings | {"auto_deal": True}, first_guess_drinks=1).start(
        "7H 7C 7D"
    )
    assert all(one in texts(party.act("Bo", "guess", guess="7")) for _ in range(3))
    assert texts(party.act("Host", "abandon"))[-1].endswith(two)


@pytest.mark.parametrize("language", LANGUAGES)
def test_store_titles_keep_the_title_out_of_every_text(api, language):
    game = ok(api.get(f"/v1/games/{DEALER}?language={language}"))
    party = api.table("Ann", settings={"language": language, "store_titles": True})
    refused = party.attempt("Host", "start").json()
    party.patch(game=STUD, rules={DEALER: {"ace": "high"}})
    party.patch(game=DEALER)
    party.join("Bo")
    summary = ok(party.start().send(None, "GET", "/summary"))["text"]
    read = [refused["text"], summary, *(event["text"] for event in party.log())]
    assert sum(game["store_title"] in text for text in read) == 6
    assert not [text for text in [*read, refused["detail"]] if game["title"] in text or "Fuck" in text]


def labelled(options):
    """Each option and value, at any depth."""
    for option in options:
        yield from (option, *option.get("values", ()))
        yield from labelled([option["array"]["item"]] if "array" in option else ())
        yield from labelled(option.get("object", {}).get("options", ()))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_title_summary_label_and_help_of_the_list_of_games_is_translated(api, language):
    english, other = (ok(api.get("/v1/games", params={"language": it})) for it in ("en", language))
    groups = [(None, english["settings"], other["settings"])]
    for game, translated in zip(english["games"], other["games"], strict=True):
        package = GAMES[game["id"]].catalogues
        groups.append((package, game["options"], translated["options"]))
        for field in ("title", "store_title", "summary"):
            assert translated[field] == catalogue(language, package).gettext(game[field])
        assert translated["summary"] != game["summary"]
    for package, options, translated in groups:
        for it, told in zip(labelled(options), labelled(translated), strict=True):
            assert 0 < len(told["label"]) <= 40
            assert it["help"] != told["help"] == catalogue(language, package).gettext(it["help"]), it
            assert not set("`_") & set(it["label"] + it["help"] + told["label"] + told["help"])


def test_a_refusal_has_a_sentence_for_the_player_in_the_tables_language(api):
    party = api.table(game=STUD, settings={"language": "de"}, betting="no_limit")
    party.start("2C 3C 4C 5D 6D 7D 8D 9D 10D AS 5H 6H", dealer=2)
    party.tokens["Nobody"] = "wrong"
    joining = {"code": party.code, "name": "Di"}
    party.patch(settings={"locked": True})
    refusals = {
        "Ein Betrag muss eine ganze Zahl sein, nur aus Ziffern.": party.attempt("Ann", "bet", amount="viel"),
        "Erlaubt ist 2 bis 199.": party.attempt("Ann", "bet", amount=1),
        "Das war nicht zu verstehen.": party.attempt("Ann", "bet", chips=4),
        "Das ist kein Spielzug.": party.attempt("Ann", "say", text="hallo"),
        "Das geht gerade nicht, denn der Tisch wartet auf Ann.": party.attempt("Bo", "call"),
        "Ann ist dran.": party.attempt("Bo", "fold"),
        "Du sitzt nicht mehr an diesem Tisch.": party.attempt("Nobody", "fold"),
        "Das darfst du an diesem Tisch nicht.": party.attempt("Bo", "fold", seat=0),
        "Das darf nur, wer den Tisch leitet.": party.attempt("Bo", "abandon"),
        "Diese Person sitzt nicht an diesem Tisch.": party.send("Host", "DELETE", "/seats/9"),
        "Dieser Tisch ist gesperrt.": api.post("/v1/join", joining),
        "Ein Name braucht 1 bis 40 sichtbare Zeichen in einer Zeile.": api.post(
            "/v1/join", joining | {"name": ""}
        ),
        "No table has that code.": api.post("/v1/join", joining | {"code": "222222"}),
    }
    assert [response.json().get("text") for response in refusals.values()] == list(refusals)
    assert all(response.json()["detail"].isascii() for response in refusals.values())
    assert "text" not in api.get("/v1/nowhere").json()


def test_so_has_one_that_comes_of_a_read_or_a_deletion(api):
    party = api.table(settings={"language": "de"})
    no_seat = catalogue("de", None).gettext("You need a seat at this table first.")
    for path in ("", "/summary", "/events"):
        assert party.send("Host", "GET", f"{path}?external_id=zz").json()["text"] == no_seat
    assert party.send("Bo", "DELETE").json()["text"] == "Das darf nur, wer den Tisch leitet."


def test_so_has_one_for_too_many_requests(strict_server):
    api = Api(strict_server.url)
    api.http.headers["X-API-Key"] = strict_server.settings["api_keys"]
    party = api.table(settings={"language": "pt"})
    refused = [party.send("Bo", "PATCH", "/seats/1", {"name": name}) for name in "STUVWXYZ"][-1]
    # Past the limit on guessing, not even the language may tell a right code from a wrong one.
    joins = [api.post("/v1/join", {"code": it, "name": ""}) for it in ("222222", "222223", party.code)]
    full = [api.post("/v1/join", {"code": it, "name": "Di"}) for it in ("222223", party.code)]
    assert code(refused) == (429, "rate_limited")
    assert refused.json()["text"] == "É muita coisa de uma vez, então espere um minuto."
    assert joins[1].json() == joins[2].json()
    assert full[0].json()["text"] == full[1].json()["text"]


def test_a_refused_start_says_who_is_short_of_what(api):
    party = api.table("Ann Bo Cy Di", STUD, chips=[200, 0, 0, 200])
    ok(party.send("Di", "PATCH", "/seats/3", {"sitting_out": True}))
    text = party.attempt("Host", "start").json()["text"]
    assert text.endswith("needs 2 more players: Bo and Cy have no chips and Di is sitting out.")


def test_a_refused_split_speaks_of_names_and_not_of_seats(api):
    party = api.table(game="good_bad_ugly").start("2H")
    party.act("Ann", "guess", guess="red")
    gifts = [{"to": 0, "amount": 1}, {"to": 1, "amount": 2}, {"to": 1, "amount": "one"}]
    assert [party.attempt("Ann", "give", drinks=[gift]).json()["text"] for gift in gifts] == [
        "Choose Bo or Cy.",
        "That makes 2, and it must make 1.",
        "An amount must be a whole number, in plain digits.",
    ]


def test_a_hosted_player_can_be_announced_as_leaving(api):
    party = api.table()
    party.join("Di")
    left = ok(party.send("Host", "DELETE", "/seats/1?kicked=false"))["events"][0]
    assert (left["text"], left["seat_left"]["kicked"]) == ("Bo leaves the table.", False)
    assert texts(ok(party.send("Host", "DELETE", "/seats/2"))) == ["Cy is removed from the table."]
    for who in ("Host", "Ann"):
        assert code(party.send(who, "DELETE", "/seats/3?kicked=false")) == (403, "forbidden")
