"""Plays a round of every game, knowing the rules of none. Usage: python play.py [URL]"""

import random
import re
import sys
from typing import TypeVar

from croupier_client import AuthenticatedClient, Client, models
from croupier_client.api.actions import start_round
from croupier_client.api.events import list_events
from croupier_client.api.games import list_games
from croupier_client.api.seats import add_seat
from croupier_client.api.tables import change_table, create_table, get_table

T = TypeVar("T")
Place = tuple[int, str]  # in the log: `after` and `check`


def ok(reply: T | models.Problem | None) -> T:
    if isinstance(reply, models.Problem):
        sys.exit(f"{reply.code}: {reply.detail}")
    if reply is None:
        sys.exit("The reply is not one that the spec lists.")
    return reply


def fewest_cards(choices: list[str], count: int, same: str) -> list[str]:
    ignored = {"rank": "[CDHS]", "suit": "[^CDHS]"}.get(same, ".")  # the part of a name that may differ
    alike: dict[str, list[str]] = {}
    for card in choices:
        alike.setdefault(re.sub(ignored, "", card), []).append(card)
    return max(alike.values(), key=len, default=[])[:count]


def answer(asked: models.Input) -> object:
    """A value that the input allows, or None if its kind is newer than this program."""
    match asked:
        case models.Input(kind="choice", choices=list(choices)):
            return random.choice(choices)
        case models.Input(kind="seat", seats=list(seats)):
            return random.choice(seats)
        case models.Input(kind="number"):
            return asked.min_
        case models.Input(kind="text"):
            return random.choice(asked.suggestions or ["x"])
        case models.Input(kind="split", seats=list(seats)):
            return [{"to": random.choice(seats), "amount": asked.total}]
        case models.Input(kind="cards", choices=list(choices), min_=int(count)):
            return fewest_cards(choices, count, asked.same or "")
    return None


def send(host: AuthenticatedClient, table_id: str, action: models.Action) -> bool:
    """Makes the move that `action` offers. False if it asks for what this program cannot give."""
    body = {asked.field: answer(asked) for asked in action.inputs}
    if None in body.values():
        return False
    body |= models.MoveBody(seat=action.seat, if_turn=action.turn).to_dict()
    # By its path, since a new game's move has no generated function.
    reply = host.get_httpx_client().post(f"/v1/tables/{table_id}/{action.action}", json=body)
    if reply.is_error and reply.json()["code"] != "stale_turn":  # the clock may have moved first
        sys.exit(reply.text)
    return True


def play_round(host: AuthenticatedClient, table_id: str, place: Place) -> Place:
    """Follows the log from `place`, moving whenever it may. Returns where the next round goes on from."""
    while True:
        update = ok(list_events.sync(table_id, client=host, after=place[0], check=place[1], wait=25))
        place = update.next_after, update.next_check
        for event in update.events:
            print(event.text)
        if any(event.round_ended for event in update.events):
            return place
        if update.has_more:
            continue
        table = update.table
        if table.waiting_for:  # only a seat's own view lists its private actions
            table = ok(get_table.sync(table_id, client=host, seat=table.waiting_for[0]))
        random.shuffle(table.actions)
        for action in table.actions:
            # Challenging at random could keep a round going for ever.
            if not action.interrupts and send(host, table_id, action):
                break


def main(url: str = "http://localhost:8000") -> None:
    anyone = Client(url)
    games = ok(list_games.sync(client=anyone)).games
    sips = models.SettingsChanges(unit="sips")
    new = models.TableRequest(games[0].id, players=[models.SeatRequest("Ann")], settings=sips)
    created = ok(create_table.sync(client=anyone, body=new))
    host, table_id = AuthenticatedClient(url, created.host_token), created.table.id
    print(f"Table {table_id}")

    # Ann cannot play alone. Branch on a refusal's `code`, and show people its `detail`.
    refusal = start_round.sync(table_id, client=host)
    if isinstance(refusal, models.Problem) and refusal.code == "not_enough_players":
        print(f"Refused: {refusal.detail}")
        for name in "Bo", "Cy", "Di":
            ok(add_seat.sync(table_id, client=host, body=models.SeatRequest(name)))

    # Only what is set is sent, so `unit` stays.
    changes = models.TableChanges(settings=models.SettingsChanges(max_drinks=3))
    settings = ok(change_table.sync(table_id, client=host, body=changes)).table.settings
    print(f"At most {settings.max_drinks} {settings.unit} at a time.")

    place = 0, ""
    for game in games:
        ok(change_table.sync(table_id, client=host, body=models.TableChanges(game=game.id)))
        place = play_round(host, table_id, place)
    table = ok(get_table.sync(table_id, client=anyone))
    for seat in table.seats:
        for score, total in {"drinks": seat.drinks, "chips": seat.chips, "points": seat.points}.items():
            if score in table.scores:
                print(f"{seat.name}: {total} {score}")


if __name__ == "__main__":
    main(*sys.argv[1:])
