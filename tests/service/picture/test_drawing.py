"""A layout as a PNG, with no server."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from croupier.picture import colours
from croupier.picture.drawing import MOST_HEIGHT, WIDTH, draw
from croupier_engine import GAMES, JOKER, PACK
from croupier_engine.layout.shapes import CardMark, FaceView, Layout, Note, Slot
from tests.support.layouts import CROWDS, area, crowded, layout_of, moments

TWENTY = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]


def image_of(layout):
    return Image.open(BytesIO(draw(layout))).convert("RGB")


def assert_within_bounds(layout):
    png = draw(layout)
    width, height = Image.open(BytesIO(png)).size
    assert (width, height <= MOST_HEIGHT, len(png) < 300_000) == (WIDTH, True, True)


def assert_all_differ(layouts):
    layouts = list(layouts)
    assert len(set(map(draw, layouts))) == len(layouts)


def with_seat(layout, number, **changes):
    return replace(layout, seats=[replace(it, **changes) if it.seat == number else it for it in layout.seats])


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_drawn_before_during_and_after_a_round(game):
    layouts = [table.layout(0) for table in moments(game, settings={"language": "de"}, most_moves=150)]
    for layout in [*layouts[:: len(layouts) // 4 + 1], layouts[-1]]:
        assert_within_bounds(layout)


@pytest.mark.parametrize("kind", CROWDS)
@pytest.mark.parametrize("seats", [1, 8, 12, 20, 40])
def test_the_most_crowded_layouts_stay_within_bounds(seats, kind):
    assert_within_bounds(crowded(seats, kind))


def test_a_table_with_nobody_at_it_is_drawn():
    assert_within_bounds(Layout("", "", [], [], [], False))


def test_the_file_has_nothing_but_the_picture():
    png, at, chunks = draw(layout_of()), 8, set()
    while at < len(png):
        chunks.add(png[at + 4 : at + 8])
        at += 12 + int.from_bytes(png[at : at + 4])
    assert chunks == {b"IHDR", b"PLTE", b"IDAT", b"IEND"}


def test_a_picture_does_not_depend_on_those_before_it():
    layout = layout_of(area(PACK[:5], seat=0))
    first = draw(layout)
    draw(crowded(4, "cards"))
    assert draw(layout) == first


def test_every_card_has_a_face_of_its_own():
    assert_all_differ(layout_of(area([card]), names=[]) for card in [*PACK, JOKER])


def test_a_worded_card_shows_its_text():
    texts = ["Soup", "Soap"]
    assert_all_differ(layout_of(area(["food"], seat=0), faces=[FaceView("food", it)]) for it in texts)


@pytest.mark.parametrize("size", [2, 13, 26, 49])
def test_the_whole_of_a_hand_is_shown(size):
    hand = PACK[:size]
    hands = [hand, *((*hand[:at], JOKER, *hand[at + 1 :]) for at in {0, size // 2, size - 1})]
    assert_all_differ(layout_of(area(it, "P" * size, seat=0), names=TWENTY) for it in hands)


def test_private_cards_lie_apart_below_the_table_that_everyone_sees():
    public = image_of(layout_of(area(["AS"], "DDU", seat=0)))
    own = image_of(layout_of(area(["2H", "3H", "AS"], "PPU", seat=0)))
    assert own.height > public.height
    assert own.crop((0, 0, *public.size)).tobytes() == public.tobytes()


@pytest.mark.parametrize("style", ["pile", "fan", "row"])
def test_backs_are_counted(style):
    assert_all_differ(layout_of(area([], "D" * it, style=style)) for it in (0, 1, 2, 3, 26, 299, 300))


def test_every_mark_shows_and_an_unknown_one_is_skipped():
    def marked(seat=(), place=(), card=None, slot=None):
        row = area(["AS"], marks=place, card_marks=(CardMark("AS", card),), slots=(Slot(1, "A", mark=slot),))
        return with_seat(layout_of(row), 1, marks=seat)

    assert_all_differ(
        [
            marked(),
            *(marked(seat=(it,)) for it in ("turn", "dealer", "you", "won", "out")),
            *(marked(place=(it,)) for it in ("active", "next", "green", "red", "purple")),
            *(marked(card=it) for it in ("wild", "active", "unused")),
            *(marked(slot=it) for it in ("active", "ruled_out", "green")),
        ]
    )
    assert draw(marked(("new",), ("new",), "new", "new")) == draw(marked())


def test_a_minor_area_is_left_out():
    assert draw(layout_of(area(["AS"], marks=("minor",)))) == draw(layout_of())


def test_the_last_of_twenty_seats_has_its_name_and_score_however_crowded_the_table():
    layout = crowded(20, "cards")
    assert_all_differ([layout, with_seat(layout, 19, label="Zed"), with_seat(layout, 19, score="7 drinks")])


def test_seats_with_no_cards_make_room_for_seven_hands_of_seven():
    others = [area(PACK[:7], seat=it) for it in range(1, 7)]
    hands = [PACK[:7], (JOKER, *PACK[1:7])]
    layouts = [layout_of(area(it, seat=0), *others, names=TWENTY) for it in hands]
    assert_all_differ([*layouts, with_seat(layouts[0], 19, score="7 drinks")])


def test_a_key_note_is_shown_before_dozens_of_others():
    rules = layout_of(notes=["Rule: nobody may point at anybody. " * 4] * 40)
    assert_all_differ(replace(rules, notes=[*rules.notes, Note(it, "key")]) for it in ("Drink", "Give"))


def test_names_that_the_font_lacks_are_told_apart_in_the_status():
    names = ["李明", "王芳", "محمد", "שרה", "🎉", "🎲"]
    assert_all_differ(layout_of(names=names, status=f"Waiting for {it}.") for it in names)


@pytest.mark.parametrize("name", ["<b>&", "Z" + "\u0301\u0316" * 19, "\u0301" * 39 + "a", "W" * 40, "﷽" * 40])
def test_a_name_stays_inside_its_seat(name):
    plain, odd = (image_of(layout_of(names=["Ann", "Bo", it, "Di", "Ed", "Flo"])) for it in ("Cy", name))
    left, top, right, bottom = ImageChops.difference(plain, odd).getbbox()
    around = plain.crop((left - 1, top - 1, right + 1, bottom + 1))
    assert colours.FELT not in {colour for _, colour in around.getcolors()}
    assert colours.FELT in {colour for _, colour in plain.getcolors()}
