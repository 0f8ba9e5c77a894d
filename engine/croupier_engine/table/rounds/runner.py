"""Runs a game's rules, and writes what they did into the table."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.cards.shuffle import Shuffler, commitment
from croupier_engine.game import title_of
from croupier_engine.language.translator import current_translator, tr
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.table.rounds import blinds, matches, reactions, scores, seeds
from croupier_engine.table.rounds.facts import Facts
from croupier_engine.table.rounds.participants import participants_for
from croupier_engine.table.rounds.results import end_round
from croupier_engine.table.rounds.values import checked
from croupier_engine.table.state.events import CORE_ENDINGS, MoveMade, RoundStarted, TimedOut
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Opening, Round, Table, Window, game_of
from croupier_engine.table.state.offers import awaited, key_of, offered, still_standing
from croupier_engine.table.state.requests import StartRound
from croupier_engine.table.state.translation import translator_for


def offers(table: Table) -> Sequence[Action]:
    """The same as `offered`, for callers that have not set the table's translator."""
    with translator_for(table):
        return offered(table)


def start(log: Log, table: Table, request: StartRound, fresh_seed: bytes) -> Table:
    game, (dealer, players, posted, missed) = game_of(table), participants_for(table, request)
    reveal, last = table.settings.reveal_seed, matches.round_to_follow(table, (dealer, *players))
    table = table if last else matches.begin(log, table)
    current = Round(
        game=game.id,
        rules=table.rules_of(game),
        state=None,
        openings=tuple(Opening.of(seat) for seat in table.seats if seat.number in (dealer, *players)),
        shuffler=Shuffler(table.next_seed, request.cut, request.stack or ()),
        reveal_seed=game.reveals_seed if reveal is UNSET else reveal,
        dealer=dealer,
        started_at=log.now,
        match_round=(last and last.next_match_round) or 1,
    )
    if last and game.keeps_cards and not _can_keep_cards(last, current):
        last = None
    cards_kept = last is not None and game.keeps_cards
    if not cards_kept:
        table = seeds.publish_withheld(log, table)
    elif not current.reveal_seed:  # the earlier seeds would show this round's cards
        table = replace(table, withheld_seeds=())
    current = replace(current, first_seq=log.last_seq(table) + 1)
    dealers = {
        name: seat for name, seat in table.dealers.items() if name != game.id or not request.house_deals
    }
    started = RoundStarted(
        round=table.rounds + 1,
        game=game.id,
        players=players,
        commitment=commitment(table.next_seed),
        cut=request.cut,
        stacked=any(current.shuffler.stack),
        reveal_seed=current.reveal_seed,
        next_commitment=commitment(fresh_seed),
        dealer=dealer,
        cards_kept=cards_kept or None,
    )
    log.say(started, _opening_text(table, started))

    table = replace(table, rounds=started.round, next_seed=fresh_seed, dealers=dealers)
    if posted:
        table = blinds.record(log, table, players, posted, missed)
    play = _play(log, table, current, last)
    play.blinds = posted
    state = game.start(play, {seat: table.seat(seat).chips for seat in players})
    return _write_back(log, table, current, play, state, {})


def _can_keep_cards(last: Round, current: Round) -> bool:
    """A `stack` needs a shuffle, and new rules may have another pack."""
    game = game_of(current)
    return not any(current.shuffler.stack) and game.pack_under(last.rules) == game.pack_under(current.rules)


def _opening_text(table: Table, started: RoundStarted) -> str:
    values = {"round": str(started.round), "game": title_of(game_of(table))}
    if started.dealer is None:
        return tr("Round {round}: {game}. The house deals.", **values)
    return tr("Round {round}: {game}. {name} deals.", name=table.seat(started.dealer).in_text, **values)


def make_move(
    log: Log,
    table: Table,
    current: Round,
    before: Sequence[Action],
    offer: Action,
    move: Move,
    *,
    automatic: bool = False,
) -> Table:
    """Applies a move. `before` is every offer that was open, and `offer` is the one that it answers."""
    move, is_aside = checked(current, offer, move), offer.optional and not offer.interrupts
    play, said = _play(log, table, current), len(log.events)
    play.automatic = automatic
    state = game_of(current).apply(play, current.state, offer, move)
    if len(log.events) == said:  # a change with no event would not be stored
        text = (
            tr("The house moves.") if offer.seat is None else tr("{name} moves.", name=play.names[offer.seat])
        )
        log.say(MoveMade(offer.seat), text, "minor")
    counted = replace(current, moves=current.moves + 1, window=current.window if is_aside else None)
    moved = _write_back(log, table, counted, play, state, still_standing(current, before, offer))
    if offer.optional:
        return _keep_clocks(moved, current, before, keep_pause=True) if is_aside else moved
    # When several seats must move at once, one seat's move does not restart the others' clock.
    if len(before) > 1 and moved.playing and any(it.seat != offer.seat and not it.optional for it in before):
        return replace(moved, round=replace(moved.playing, asked_at=current.asked_at))
    return moved


def time_up(log: Log, table: Table, current: Round, *, of_window: bool) -> Table:
    """Ends the game's timer, or else its wait for challenges."""
    before, said = offered(table), len(log.events)
    current = replace(current, window=None) if of_window else replace(current, timer_ends_at=None)
    play = _play(log, table, current)
    state = game_of(current).time_up(play, current.state)
    if len(log.events) == said:
        log.say(TimedOut(), tr("Time is up."))
    changed = _write_back(log, table, current, play, state, still_standing(current, before, None))
    return _keep_clocks(changed, current, before, keep_pause=True)


def leave(log: Log, table: Table, current: Round, seat: int) -> Table:
    before, play = offered(table), _play(log, table, current)
    state = game_of(current).leave(play, current.state, seat)
    changed = _write_back(log, table, current, play, state, still_standing(current, before, None))
    return _keep_clocks(changed, current, before, keep_pause=False)


def abandon(log: Log, table: Table, current: Round) -> Table:
    play = _play(log, table, current)
    state = game_of(current).abandon(play, current.state)
    play.end("abandoned", tr("it was abandoned"))
    return _write_back(log, table, current, play, state, {})


def _keep_clocks(table: Table, was: Round, before: Sequence[Action], keep_pause: bool) -> Table:
    """Restores the turn clock if the table still waits for the same move, so nobody gains time."""
    if not (current := table.playing):
        return table
    asked = {key_of(offer) for offer in awaited(before)}
    if not any(
        key_of(offer) in asked and (offer.seat is not None or current.dealer == was.dealer)
        for offer in awaited(offered(table))
    ):
        return table
    moved_at = was.moved_at if keep_pause else current.moved_at
    return replace(table, round=replace(current, asked_at=was.asked_at, moved_at=moved_at))


def _play(log: Log, table: Table, current: Round, last: Round | None = None) -> Play[Any]:
    translator = current_translator()
    return Play(
        rules=current.rules,
        names=translator.names,
        dealer=current.dealer,
        table=Facts(table, current, last),
        shuffler=current.shuffler,
        shuffles=current.shuffles,
        max_drinks=translator.max_drinks,
        events=log.events,
        now=log.now,
        timer_ends_at=current.timer_ends_at,
    )


def _write_back(
    log: Log, table: Table, current: Round, play: Play[Any], state: Any, standing: dict[str, int]
) -> Table:
    """Copies a hook's new state and its effects on `play` into the table, and ends the round if told to."""
    over = play.ending is not None
    if play.match_winners is not None and not over:
        raise RuntimeError("A hook that calls `play.end_match` must also call `play.end`.")
    stacks = game_of(current).stacks(state)
    if play.ending and play.ending.reason in CORE_ENDINGS:
        scores.refund(play, table, current, stacks)
    window = current.window if play.window_ms is None else Window(log.now, log.now + play.window_ms)
    timer = None if over else play.timer_ends_at
    timer_set_at = current.timer_set_at if timer == current.timer_ends_at else log.now
    current = replace(
        current,
        state=state,
        dealer=play.dealer,
        shuffles=play.shuffles,
        asked_at=log.now,
        moved_at=log.now,
        over=over,
        timer_ends_at=timer,
        timer_set_at=timer_set_at if timer else 0,
        changed_after=log.last_seq(table),
        standing=standing,
        takeback=None,
        window=None if over else window,
    )
    seats = scores.after_play(table.seats, play, stacks)
    dealers = table.dealers if play.dealer is None else table.dealers | {current.game: play.dealer}
    table = replace(table, round=current, seats=seats, dealers=dealers)
    if table.withheld_seeds and any(len(deck) == len(play.pack) for deck in play.decks):
        table = seeds.publish_withheld(log, table)
    if play.ending:
        table = end_round(log, table, play.ending, play.match_winners)
    return reactions.update_plans(log.now, table)
