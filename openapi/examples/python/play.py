"""Plays a round of every game, knowing the rules of none. Usage: python play.py [URL]"""

import random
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
        if not update.has_more:
            random.shuffle(update.table.actions)
            for action in update.table.actions:
                if send(host, table_id, action):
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
        for player in models.SeatRequest("Bo"), models.SeatRequest("Cy", bot=True):
            ok(add_seat.sync(table_id, client=host, body=player))

    # Only what is set is sent, so `unit` stays.
    changes = models.TableChanges(settings=models.SettingsChanges(max_drinks=3))
    settings = ok(change_table.sync(table_id, client=host, body=changes)).table.settings
    print(f"At most {settings.max_drinks} {settings.unit} at a time.")

    place = 0, ""
    for game in games:
        ok(change_table.sync(table_id, client=host, body=models.TableChanges(game=game.id)))
        place = play_round(host, table_id, place)
    for seat in ok(get_table.sync(table_id, client=anyone)).seats:
        print(f"{seat.name}: {seat.drinks} {settings.unit}, {seat.chips} chips")


if __name__ == "__main__":
    main(*sys.argv[1:])
