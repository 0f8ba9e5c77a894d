"""A mistake in splicing would send one reader another's hand."""

from random import Random

import msgspec
import pytest

from croupier.referee.replies import update
from croupier.referee.splicing import spliced
from croupier.store.records import Page, Record, Snapshot, as_sent, entries_of
from croupier_engine.game import GAMES
from croupier_engine.language.catalogues import LANGUAGES
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST, SPECTATOR, player
from croupier_engine.table.state.requests import NewSeat, NewTable
from croupier_engine.table.views.table_view import Views
from tests.support.engine.chance import as_move, random_action, random_body
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import DRINKING

SEATS = (
    NewSeat('A"nn}', external_id="ann"),
    NewSeat("Zoë\\"),
    NewSeat("שרה", external_id="s"),
    NewSeat("Di"),
)
CALLERS = [HOST, SPECTATOR, *map(player, range(len(SEATS)))]


def outcomes(game, language, rng):
    settings = {"language": language, "takebacks": True}
    request = NewTable(game, SEATS, settings=settings, external_id="ours", metadata='{"a": 1}')
    outcome = changes.create_table(0, request, "table", "ABCDEF", rng.randbytes(32))
    for _ in range(120):
        yield outcome
        views = Views(outcome.table, 0)
        offers = [(it, msgspec.to_builtins(views.seen_by(it).actions)) for it in CALLERS]
        if not (offers := [(caller, actions) for caller, actions in offers if actions]):
            return
        caller, actions = rng.choice(offers)
        action = random_action(rng, msgspec.json.decode(msgspec.json.encode(actions)))
        move = as_move(action["action"], random_body(rng, action))
        outcome = changes.act(0, outcome.table, caller, move, rng.randbytes(32))


def page_of(outcome, shown):
    snapshot = Snapshot(b"", Record(b"", b"", {}, 0, 0, None), outcome.table, b"")
    first_seq = outcome.table.version - len(outcome.events) + 1
    return Page(snapshot, first_seq, as_sent(entries_of(outcome.events, 0), first_seq)[:shown])


@pytest.mark.parametrize("language", LANGUAGES[:2])
@pytest.mark.parametrize("game", list(GAMES))
def test_spliced_bytes_equal_plainly_encoded_ones_for_every_viewer(game, language):
    rng, hands = Random(f"{game} {language}"), 0
    for outcome in outcomes(game, language, rng):
        shown = rng.choice([None, None, 0, 1])
        shared = page_of(outcome, shown)
        for caller in rng.sample(CALLERS, len(CALLERS)):
            reset = rng.random() < 0.2
            plain = update(page_of(outcome, shown), caller, reset)  # which shares nothing with anyone's
            sent = spliced(shared, caller, reset)
            assert sent.json == msgspec.json.encode(plain)
            assert (sent.next_after, sent.has_more) == (plain.next_after, plain.has_more)
            hands += bool(plain.table.you.cards)
    assert hands or game in (DRINKING, KINGS)  # whose first cards are all face up
