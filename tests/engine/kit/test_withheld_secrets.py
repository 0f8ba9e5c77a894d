"""A seat that is taken back in mid-hand is shown no kind of secret that was dealt to its last holder."""

from msgspec.structs import replace

from croupier_engine import register
from croupier_engine.table import changes
from croupier_engine.table.state.callers import SPECTATOR
from croupier_engine.table.state.requests import ClaimAnswer, JoinRequest, Say
from tests.support.engine.refusals import refused
from tests.support.engine.story import Story
from tests.support.games.gadgets import GADGETS, ShowCard


def test_not_by_private_state_nor_a_private_offer_nor_by_guessing_at_its_cards():
    register(GADGETS)
    table = Story("Ann Bo", GADGETS.id, settings={"friends": True, "turn_seconds": 5})
    ann, bo = table.caller("Ann"), table.caller("Bo")
    table.change(changes.join, JoinRequest("ABCDEF", "Bo", resume=True))
    table.change(changes.answer_claim, ann, bo.seat, ClaimAnswer(True)).start()
    held = table.actions("Bo")["show_card"]["inputs"][0]["choices"][0]
    other = table.view("Ann")["you"]["cards"][0]

    returner = replace(SPECTATOR, displaced=table.table.displaced[0].number)
    table.change(changes.answer_claim, returner, bo.seat, ClaimAnswer(False))

    assert table.view("Bo")["you"] == {"role": "player", "cards": [], "seat": bo.seat}
    assert "show_card" not in table.actions("Bo")
    for tried in (ShowCard, Say, lambda card: Say(f"show card {card}")):
        assert refused(table.act, bo, tried(held)) == refused(table.act, bo, tried(other))
    assert table.wait(5000).happened("timed_out") == [{"seat": bo.seat}]
