"""What the picture writes for a name, at its seat and in a text."""

import pytest

from croupier.picture.wording import Wording
from croupier_engine import LocalTable
from croupier_engine.language.names import isolated
from tests.support.layouts import layout_of


def names_for(*labels):
    layout = layout_of(names=labels)
    return [Wording(layout).name(it) for it in layout.seats]


@pytest.mark.parametrize("name", ["Zoë", "Nguyễn", "Łukasz", "Ελένη", "Дмитрий", "Ґалина", "<b>&", "Sam (2)"])
def test_a_name_that_can_be_drawn_is_left_alone(name):
    assert names_for(name) == [name]


def test_an_accent_that_was_typed_apart_is_joined_to_its_letter():
    assert names_for("Zoe\u0308") == ["Zoë"]


@pytest.mark.parametrize("name", ["李明", "محمد", "שרה", "प्रिया", "สมชาย", "민수", "🎉"])
def test_a_script_that_cannot_be_drawn_well_gives_way_to_the_seats_number(name):
    assert names_for("Ann", name, f"Bo {name}") == ["Ann", "#1", "#2 Bo"]


def test_names_that_are_cut_short_are_numbered():
    first, second = names_for("Bartholomew the Great I", "Bartholomew the Great II")
    assert (first[:8], first[-1], second[:8], second[-1]) == ("#0 Barth", "…", "#1 Barth", "…")


def test_a_flood_of_accents_is_dropped():
    assert names_for("X" + "\u0316" * 39) == ["#0 X\u0316"]


def test_nobody_can_pass_for_a_numbered_seat():
    assert names_for("#1", "李明") == ["#0 #1", "#1"]


def test_a_text_calls_a_seat_what_the_seat_does():
    names = ["李", "李明", "محمد", "🎉", "Ann 🎉", "Ann", ".*李"]
    text = Wording(layout_of(names=names)).text(f"For {', '.join(map(isolated, names))}.")
    assert text == "For #0, #1, #2, #3, #4 Ann, Ann, #6 .*."


def test_other_words_that_cannot_be_drawn_leave_a_mark():
    wording = Wording(layout_of(names=["李"]))
    assert wording.text(f"Rule: “{isolated('שלום')} 李子”.\n7♥ → ✓") == "Rule: “□ □”. 7♥ → ✓"


def test_a_chat_reads_a_numbered_name_as_that_seat():
    table = LocalTable("kings_cup", ["李明", "王芳", "张伟"], seed="any", settings={"test": True})
    table.act("start", dealer=2, stack=[["2H"]])
    table.act("flip", seat=0)
    layout = table.layout()
    table.act("say", seat=0, text=f"give {Wording(layout).name(layout.seats[1])}")
    assert [seat.drinks for seat in table.view().seats] == [0, 1, 0]
