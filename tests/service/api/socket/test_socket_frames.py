"""Frames that no well-made client would send."""

import json

import pytest
from websockets.frames import Frame, Opcode

from tests.support.faults.flood import Flood
from tests.support.servers import eventually
from tests.support.sockets import RawSocket, frame, text_frame

pytestmark = pytest.mark.any_redis

MOST = 17 * 1024
GUESS = {"id": "a", "action": "guess", "body": {"guess": "2"}}
TEXT, CONT, PING = Opcode.TEXT, Opcode.CONT, Opcode.PING


@pytest.fixture
def party(api):
    return api.table().start("6H 9C", dealer=0)


@pytest.fixture
def socket(party):
    with RawSocket(party, "Bo") as socket:
        socket.next()
        yield socket


def padded(size):
    return json.dumps(GUESS).encode().ljust(size)


def test_a_message_may_come_in_fragments_with_pings_between_and_a_byte_at_a_time(socket):
    head, tail = json.dumps(GUESS | {"id": "é"}, ensure_ascii=False).encode().split(b"\xa9")
    parts = [frame(TEXT, head, fin=False), frame(PING, b"hello"), frame(CONT, b"", fin=False)]
    for byte in b"".join([*parts, frame(CONT, b"\xa9" + tail)]):
        socket.write(bytes([byte]))
    assert socket.answer() == {"type": "reply", "id": "é", "version": socket.table["version"]}
    assert socket.pongs == [b"hello"]


@pytest.mark.parametrize("opcode", [TEXT, Opcode.BINARY])
def test_the_largest_message_is_taken(socket, opcode):
    socket.write(frame(opcode, padded(MOST)[:9000], fin=False) + frame(CONT, padded(MOST)[9000:]))
    assert socket.answer()["type"] == "reply"


BROKEN = {
    "too large": (frame(TEXT, padded(MOST + 1)), 1009),
    "too large in all": (frame(TEXT, padded(MOST), fin=False) + frame(CONT, b" "), 1009),
    "said to be endless": (b"\x81\xff" + (2**62).to_bytes(8) + bytes(4), 1009),
    "unmasked": (Frame(TEXT, padded(0)).serialize(mask=False), 1002),
    "compressed": (b"\xc1" + text_frame(GUESS)[1:], 1002),
    "of no known kind": (b"\x83" + text_frame(GUESS)[1:], 1002),
    "continuing nothing": (frame(CONT, padded(0)), 1002),
    "begun twice": (frame(TEXT, b"{", fin=False) + text_frame(GUESS), 1002),
    "a ping in fragments": (b"\x09\x80" + bytes(4), 1002),
    "a long ping": (b"\x89\xfe\x00\x7e" + bytes(130), 1002),
    "not UTF-8": (frame(TEXT, padded(0) + b"\xff"), 1007),
    "a close": (frame(Opcode.CLOSE, (1000).to_bytes(2)), 1000),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_or_oversized_frame_closes_the_socket_and_nothing_after_it_is_done(party, socket, kind):
    data, close_code = BROKEN[kind]
    socket.write(data + text_frame(GUESS))
    assert socket.ending() == [close_code]
    assert party.view()["version"] == socket.table["version"]


def test_a_move_that_came_before_a_broken_frame_is_answered(socket):
    socket.write(text_frame(GUESS) + frame(CONT, b""))
    assert socket.answer()["type"] == "reply"
    assert socket.ending() == [1002]


def test_messages_are_answered_one_at_a_time_and_in_order(socket):
    socket.write(b"".join(text_frame(GUESS | {"id": str(number)}) for number in range(100)))
    answers = [socket.answer() for _ in range(100)]
    assert [answer["id"] for answer in answers] == list(map(str, range(100)))
    assert [answer["type"] for answer in answers] == ["reply"] * 2 + ["problem"] * 98  # Bo has two guesses


def test_an_update_of_any_length_is_framed_rightly(api):
    party = api.table()
    for seat in range(3, 60):
        party.join("🂡" * 40)
        party.send("Host", "DELETE", f"/seats/{seat}")
    with RawSocket(party, None, after=0) as socket:
        assert len(socket.receive()) > 1 << 16


FLOODS = {
    "refused moves": text_frame({"id": "", "action": "deal"}),
    "unreadable messages": frame(TEXT, b"{"),
    "heartbeats": text_frame({"type": "ping"}),
    "pongs": frame(Opcode.PONG, b""),
}


@pytest.mark.parametrize("kind", FLOODS)
def test_a_flood_holds_nobody_up_and_its_sender_gets_updates_and_ends_with_its_token(party, other_api, kind):
    raw = RawSocket(party, "Cy")
    raw.next()
    with Flood(raw, FLOODS[kind]) as flood:
        for by_server, guess in [(party, "2"), (party.via(other_api), "3")]:
            version = by_server.act("Bo", "guess", guess=guess)["next_after"]
            eventually(lambda version=version: flood.version == version)
        assert not flood.ended.is_set()
        party.via(other_api).send("Host", "DELETE", "/seats/2")
        assert flood.ended.wait(15)
    assert flood.counts["unauthorized"]
    assert (raw.close_code, flood.version) == (1008, version)
