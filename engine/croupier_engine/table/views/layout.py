"""What lies on a table as one caller sees it."""

from collections.abc import Iterator

from croupier_engine.cards.places import Lying, hand_of
from croupier_engine.game import title_of
from croupier_engine.language.translator import current_translator, player_name, tr
from croupier_engine.language.units import scored
from croupier_engine.language.words import capitalised, text_of
from croupier_engine.layout.builder import LayoutBuilder
from croupier_engine.layout.from_view import lying_in_view
from croupier_engine.layout.shapes import FaceView, Layout, LayoutSeat, Note
from croupier_engine.table.rounds.matches import scores_shown, who_won
from croupier_engine.table.state.hidden import may_look, secrets_of
from croupier_engine.table.state.model import Round, Seat, Table, game_of
from croupier_engine.table.state.offers import awaited, offered
from croupier_engine.table.state.translation import translator_for
from croupier_engine.table.views.table_view import SharedView


def layout(table: Table, shared: SharedView, seat: int | None) -> Layout:
    """As that seat sees it, or as everyone does."""
    with translator_for(table):
        shown = table.round if shared.state else None
        builder = LayoutBuilder(game_of(table).all_places, bool(table.playing), shared.dealer)
        if shown:
            _lay_out(builder, table, shown, shared.state[table.game], seat)
        areas, texts = builder.areas(), current_translator().faces
        seats = [it for it in table.seats if it.status != "left" or (shown and shown.began_with(it.number))]
        faces = sorted({card for area in areas for card in area.cards if card in texts})
        on_timer = builder.playing and not any(awaited(offered(table)))
        return Layout(
            title=title_of(game_of(table)),
            status=_status(table, shared, builder, on_timer),
            areas=areas,
            seats=[_seat(table, shared, builder, it, is_own=it.number == seat) for it in seats],
            notes=builder.notes[None],
            on_timer=on_timer,
            faces=[FaceView(card, text_of(card)) for card in faces] if texts else None,
        )


def _lay_out(builder: LayoutBuilder, table: Table, shown: Round, view: object, seat: int | None) -> None:
    game, looker = game_of(shown), seat if seat is not None and may_look(table, seat) else None
    if (lying := game.lying(shown.state, shown.dealer)) is not None:
        builder.lay(lying, looker)
    else:
        _lay_out_view(builder, table, shown, view, looker)
    if game.layout:
        game.layout(shown.rules, view, builder)
    elif builder.playing:
        for line in game.describe(shown.rules, view):
            builder.note(line)
    if looker is not None and (hand := secrets_of(table, looker).hand_name):
        builder.note(capitalised(hand), seat=looker)


def _lay_out_view(builder: LayoutBuilder, table: Table, shown: Round, view: object, seat: int | None) -> None:
    """Even the size of a hand may be a secret of such a game, so it is shown only if the view has it."""
    lying = [*lying_in_view(view)]
    counted = {it.place for it in lying if it.seen_by == "nobody"}
    if seat is not None and game_of(shown).private_cards:
        lying = [it for it in lying if (it.place, it.seen_by) != (hand_of(seat), "nobody")]
        lying.append(Lying(hand_of(seat), secrets_of(table, seat).cards, seat))
        counted.add(hand_of(seat))
    builder.lay(lying, seat)
    if builder.playing and game_of(shown).private_cards:
        for it in shown.openings:
            if shown.includes(it.seat):
                builder.show(
                    hand_of(it.seat), "private", *(() if hand_of(it.seat) in counted else ["uncounted"])
                )


def _status(table: Table, shared: SharedView, builder: LayoutBuilder, on_timer: bool) -> str:
    if not table.playing:
        if shared.match and shared.match.winners is not None:
            return who_won(shared.match.winners)
        return tr("The round is over.") if shared.state else tr("Waiting for the start.")
    if alarm := next((it.text for it in builder.notes[None] if it.level == "alarm"), None):
        return alarm
    if names := [player_name(seat) for seat in shared.waiting_for]:
        return tr("Waiting for {names}.", names=names)
    return tr("Waiting for the clock.") if on_timer else tr("Waiting for the deal.")


def _seat(table: Table, shared: SharedView, builder: LayoutBuilder, seat: Seat, is_own: bool) -> LayoutSeat:
    number, absence = seat.number, _absence(table, seat)
    marks = {
        "turn": number in shared.waiting_for,
        "dealer": number == shared.dealer,
        "you": is_own,
        "won": shared.match and number in (shared.match.winners or ()),
        "out": absence,
    }
    return LayoutSeat(
        number,
        seat.label,
        ", ".join(_scores(table, seat)),
        tuple(
            dict.fromkeys([*(mark for mark, is_on in marks.items() if is_on), *builder.seat_marks[number]])
        ),
        (*builder.notes[number], *([Note(absence, "normal")] if absence else [])),
    )


def _scores(table: Table, seat: Seat) -> Iterator[str]:
    return (scored(score, getattr(seat, score)) for score in scores_shown(table))


def _absence(table: Table, seat: Seat) -> str | None:
    if seat.status == "left":
        return tr("Left")
    if table.playing and table.playing.includes(seat.number):
        return None
    if table.playing and game_of(table).needs_chips and not seat.chips:
        return tr("No chips")
    if seat.status == "sitting_out":
        return tr("Sitting out")
    if table.playing and seat.owes_blind:
        return tr("Owes a blind")
    return tr("Not dealt in") if table.playing else None
