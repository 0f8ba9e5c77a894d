"""How Cheat lies on the table, and how it is explained."""

from collections.abc import Iterator

from croupier_engine import LayoutBuilder, Rank, hand_of, player_name, tr, trn
from croupier_engine.games.cheat.claims import in_words
from croupier_engine.games.cheat.state import Rules
from croupier_engine.games.cheat.view import View


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    builder.show("pile", "active")
    for seat in view.order:
        if not (builder.playing or view.count(hand_of(seat))):
            builder.mark_seat(seat, "won")
    if view.claim:
        builder.note(in_words(view.claim, player_name(view.claim.seat)), "key")
    if builder.playing and len(view.next_ranks) == 1:
        builder.note(
            tr("Next come {rank:plural}.", rank=Rank(view.next_ranks[0])), "normal" if view.claim else "key"
        )


def how_to_play(rules: Rules) -> Iterator[str]:
    yield trn(
        "Play {count} card face down, and claim its rank.",
        "Play up to {count} cards face down, and claim that they are all of one rank.",
        rules.most_cards,
    )
    if rules.ranks == "ascending":
        yield tr("The claims go from aces up to kings, and round again.")
    else:
        yield tr("Each claim is of the last rank, or one above or below. An ace is next to a king and a two.")
    yield tr(
        "Anyone may challenge until the next cards are played, and whoever is wrong takes the pile. The first"
        " with no cards wins."
    )
