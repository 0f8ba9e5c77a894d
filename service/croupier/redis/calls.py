"""The keys and arguments of one run of a script, by name. `named` in prelude.lua reads them."""

from collections.abc import Iterable

from croupier.redis.senders import Argument


class Call:
    __slots__ = ("arguments", "keys")

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.arguments: list[Argument] = []

    def set(self, **values: Argument) -> None:
        for pair in values.items():
            self.arguments += pair

    def set_keys(self, **keys: str) -> None:
        for name, key in keys.items():
            self.keys.append(key)
            self.arguments += "@" + name, len(self.keys)

    def set_list(self, name: str, values: Iterable[Argument]) -> None:
        for value in values:
            self.arguments += "+" + name, value

    def set_key_list(self, name: str, keys: Iterable[str]) -> None:
        for key in keys:
            self.keys.append(key)
            self.arguments += "*" + name, len(self.keys)
