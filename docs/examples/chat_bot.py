"""A chat bot that runs a table with the host token alone. Usage: python3 chat_bot.py URL GAME

Each line of input is a message: `Ann: join`, `Ann: start`, `Ann: cards`, `Bo: guess seven`,
`Bo: give Ann 2 Cy 1`, `Bo: pass 7h Cy`, `Cy: raise 8`, `Cy: fold`.
"""

import json
import sys
import uuid
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen


class Bot:
    def __init__(self, url: str, game: str) -> None:
        self.url, self.token = f"{url}/v1/tables", ""
        created = self.send("", {"game": game, "settings": {"auto_deal": True}}, key=str(uuid.uuid4()))
        self.url, self.token = f"{self.url}/{created['table']['id']}", created["host_token"]
        self.table, self.after = created["table"], 0

    def send(self, path: str, body: object = None, key: str = "") -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": key}
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.url + path, data, headers)) as response:
            return json.load(response)

    def hear(self, message_id: str, user: str, command: str, *words: str) -> None:
        seats = {seat.get("external_id"): seat["seat"] for seat in self.table["seats"]}
        if command == "join":
            self.send("/seats", {"name": user, "external_id": user}, key=message_id)
        elif command == "cards":
            print(f"(privately to {user})", *self.send(f"?seat={seats[user]}")["you"]["cards"])
        else:
            self.send(
                f"/{quote(command)}", {"seat": seats[user], **details(command, words, seats)}, key=message_id
            )

    def post_news(self) -> None:
        """A real bot would also call this in a loop with `wait=30`, to hear of bots and the clock."""
        update = {"has_more": True}
        while update["has_more"]:
            update = page = self.send(f"/events?after={self.after}")
            self.table, self.after = page["table"], page["next_after"]
            for event in page["events"]:
                print(event["text"])
        names = {seat["seat"]: seat["name"] for seat in self.table["seats"]}
        for action in self.table["actions"]:
            print(f"{names.get(action.get('seat'), 'Anyone')}: {action['prompt']} ({action['action']})")


def details(command: str, words: tuple[str, ...], seats: dict[str, int]) -> dict[str, object]:
    """The words go to the server as they were typed."""
    if command == "guess":
        return {"guess": " ".join(words)}
    if command == "give":
        return {
            "drinks": [{"to": seats[to], "amount": n} for to, n in zip(words[::2], words[1::2], strict=True)]
        }
    if command == "pass":
        return {"card": words[0], "to": seats[words[1]]}
    return {"amount": words[0]} if words else {}


def main() -> None:
    bot = Bot(*sys.argv[1:])
    for number, line in enumerate(sys.stdin):
        user, _, message = line.partition(":")
        try:
            bot.hear(f"message {number}", user.strip(), *message.split())
            bot.post_news()
        except HTTPError as refusal:
            print(json.load(refusal)["detail"])
        except (LookupError, TypeError, ValueError):
            print("Say `join` first, and name only those who have joined.")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
