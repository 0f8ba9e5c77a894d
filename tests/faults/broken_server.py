"""Spoils one line of the commit script, in a server that is about to start."""

import importlib

from croupier.redis import scripts
from croupier.store import store

FLAWS = {
    "forgets_receipts": ("arg.receipts_field, receipts)", "arg.receipts_field, '')"),
    "skips_writes": (
        "\nreceipts = ",
        "\nif arg.announcement:find('guessed') and arg.revision:byte(-1) < 64"
        " then return {1, time, connected} end"
        "\nreceipts = ",
    ),
}


def spoil(flaw):
    read, (sound, spoiled) = scripts.read_lua, FLAWS[flaw]

    def read_lua(package, name):
        source = read(package, name)
        if name != "commit":
            return source
        assert source.count(sound) == 1
        return source.replace(sound, spoiled)

    scripts.read_lua = read_lua
    importlib.reload(store)  # which reads its scripts as it loads
