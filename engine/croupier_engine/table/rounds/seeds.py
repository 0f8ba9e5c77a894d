"""When a round's seed may be published.

Where it would show hidden cards, such as folded hands, `reveal_seed` counts only if it has been on since
creation, so that everyone saw it before sitting down. Where cards last from round to round, a seed waits
until none of its cards can be dealt.
"""

from msgspec import UNSET
from msgspec.structs import astuple, replace

from croupier_engine.language.translator import tr
from croupier_engine.refusal import invalid
from croupier_engine.table.state.events import SeedRevealed
from croupier_engine.table.state.hidden import face_down_in
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Round, Table, WithheldSeed, game_of

_MOST_WITHHELD = 20  # a game that never shuffles its whole pack would pile them up for ever


def revealed_seed(current: Round) -> str | None:
    is_public = current.over and current.reveal_seed and not current.seed_withheld
    return current.shuffler.seed.hex() if is_public else None


def after_round(log: Log, table: Table, ended: Round) -> Table:
    """Withholds the round's seed if the next may deal its cards, or else publishes those that wait."""
    game = game_of(ended)
    may_go_on = game.keeps_cards and ended.next_match_round is not None
    if not (may_go_on and (game.lying(ended.state, ended.dealer) is None or face_down_in(ended))):
        return publish_withheld(log, table)
    if not (ended.reveal_seed and ended.shuffles):
        return table
    withheld = (*table.withheld_seeds, WithheldSeed(table.rounds, ended.shuffler.seed))[-_MOST_WITHHELD:]
    return replace(table, round=replace(ended, seed_withheld=True), withheld_seeds=withheld)


def publish_withheld(log: Log, table: Table) -> Table:
    for number, seed in map(astuple, table.withheld_seeds):
        text = tr("The shuffle of round {round} can now be checked.", round=str(number))
        log.say(SeedRevealed(number, seed.hex()), text, "minor")
    return replace(table, withheld_seeds=())


def check_reveal_seed(before: Table, after: Table) -> Table:
    """Refuses to turn it on in such a game, and unsets it if the table has just switched to one."""
    if after.settings.reveal_seed is not True:
        return replace(after, reveals_since_creation=False)
    if after.reveals_since_creation or game_of(after).reveals_seed:
        return after
    if before.settings.reveal_seed is not True:
        raise invalid(
            "settings.reveal_seed",
            f"In {after.game} the seed shows hidden cards, so `reveal_seed` is turned on only at creation.",
            tr("That would show hidden cards, so it can be turned on only when a table is opened."),
        )
    return replace(after, settings=replace(after.settings, reveal_seed=UNSET))
