"""Counts function calls, which do not depend on the machine as times do."""

import sys


def calls_made(function, *arguments):
    calls = 0

    def count(frame, event, arg):
        nonlocal calls
        calls += event in ("call", "c_call")

    sys.setprofile(count)
    try:
        function(*arguments)
    finally:
        sys.setprofile(None)
    return calls
