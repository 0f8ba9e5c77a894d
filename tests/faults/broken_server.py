"""`broken_server.py FLAW serve` is Croupier with one line of its commit script spoiled."""

import sys

from croupier import cli
from croupier.redis import scripts

FLAWS = {
    "forgets_receipts": ("arg.receipts_field, receipts)", "arg.receipts_field, '')"),
    "skips_writes": (
        "\nreceipts = ",
        "\nif arg.announcement:find('guessed') and arg.revision:byte(-1) < 64 then return {1, time} end"
        "\nreceipts = ",
    ),
}


def spoil(sound, spoiled):
    read = scripts.read_lua

    def read_lua(package, name):
        source = read(package, name)
        if name != "commit":
            return source
        assert source.count(sound) == 1
        return source.replace(sound, spoiled)

    scripts.read_lua = read_lua


if __name__ == "__main__":
    spoil(*FLAWS[sys.argv.pop(1)])
    cli.main()
