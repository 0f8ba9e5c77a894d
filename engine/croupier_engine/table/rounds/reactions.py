"""Bots' optional moves. A bot waits before making one, as a person would, so that people can win a race."""

from collections.abc import Sequence

from msgspec.structs import replace

from croupier_engine.hooks import Reaction
from croupier_engine.moves import Action
from croupier_engine.table.state.hidden import sight_of
from croupier_engine.table.state.model import Plan, Round, Table, game_of
from croupier_engine.table.state.offers import offered, turn_of


def update_plans(now: int, table: Table) -> Table:
    """Updates each bot's planned move. A plan is kept while the bot would still answer that offer."""
    current = table.playing
    if not current or not game_of(current).react:
        return table
    offers, plans = offered(table), []
    for bot in (seat.number for seat in table.present if seat.bot):
        kept = [plan for plan in current.plans if plan.seat == bot and planned_move(current, plan, offers)]
        plans += kept or _new_plans(now, current, bot, offers)
    # An unchanged round keeps its cached offers.
    return (
        table if tuple(plans) == current.plans else replace(table, round=replace(current, plans=tuple(plans)))
    )


def planned_move(current: Round, plan: Plan, offers: Sequence[Action]) -> tuple[Action, Reaction] | None:
    """Asks the bot again with the plan's luck. None if it would no longer answer the same offer."""
    chosen = _ask(current, plan.seat, offers, plan.luck)
    return chosen if chosen and turn_of(current, chosen[0]) == plan.turn else None


def _new_plans(now: int, current: Round, bot: int, offers: Sequence[Action]) -> list[Plan]:
    luck = current.shuffler.luck(f"{current.moves}:{bot}")
    if not (chosen := _ask(current, bot, offers, luck)):
        return []
    offer, reaction = chosen
    at = now + max(round(1000 * reaction.seconds), 1)
    return [Plan(bot, turn_of(current, offer), at, luck, bool(offer.interrupts))]


def _ask(current: Round, bot: int, offers: Sequence[Action], luck: float) -> tuple[Action, Reaction] | None:
    own, react = [offer for offer in offers if offer.optional and offer.seat == bot], game_of(current).react
    if not (own and react and (reaction := react(sight_of(current, bot, own, luck)))):
        return None
    return next(offer for offer in own if offer.action == reaction.move.action), reaction
