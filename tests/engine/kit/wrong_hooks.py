"""Strict mypy must reject each wrongly typed hook here, or `./run check` reports an unused ignore."""

from dataclasses import replace

from croupier_engine.games.stud import GAME as STUD
from croupier_engine.games.texas_holdem import GAME

# Stud's hooks take another game's rules, state and view.
replace(GAME, start=STUD.start)  # type: ignore[arg-type]
replace(GAME, offers=STUD.offers)  # type: ignore[arg-type]
replace(GAME, apply=STUD.apply)  # type: ignore[arg-type]
replace(GAME, leave=STUD.leave)  # type: ignore[arg-type]
replace(GAME, abandon=STUD.abandon)  # type: ignore[arg-type]
replace(GAME, time_up=STUD.time_up)  # type: ignore[arg-type]
replace(GAME, view=STUD.view)  # type: ignore[arg-type]
replace(GAME, private_cards=STUD.private_cards)  # type: ignore[arg-type]
replace(GAME, private_view=STUD.private_view)  # type: ignore[arg-type]
replace(GAME, hand_name=STUD.hand_name)  # type: ignore[arg-type]
replace(GAME, describe=STUD.describe)  # type: ignore[arg-type]
replace(GAME, whereabouts=STUD.whereabouts)  # type: ignore[arg-type]
replace(GAME, bot=STUD.bot)  # type: ignore[arg-type]

# These are the game's own hooks, with the wrong parameters or result.
replace(GAME, apply=GAME.leave)  # type: ignore[arg-type]
replace(GAME, hand_name=GAME.private_view)  # type: ignore[arg-type]
