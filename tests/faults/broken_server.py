"""`broken_server.py FLAW serve` is Croupier with one line of its commit script spoiled."""

import sys

from croupier import cli
from croupier.store import scripts

FLAWS = {
    "forgets_receipts": ("arg.receipts_field, receipts)", "arg.receipts_field, '')"),
    "skips_writes": (
        "\nreceipts = ",
        "\nif arg.announcement:find('guessed') and arg.revision:byte(-1) < 64 then return {1, time} end"
        "\nreceipts = ",
    ),
}


def spoil(sound, spoiled):
    load = scripts.script

    def script(name, *includes):
        source, sha = load(name, *includes)
        if name != "commit":
            return scripts.Script(source, sha)
        assert source.count(sound) == 1
        return scripts.Script(source.replace(sound, spoiled), "0" * 40)  # unknown, so it is sent whole

    scripts.script = script


if __name__ == "__main__":
    spoil(*FLAWS[sys.argv.pop(1)])
    cli.main()
