"""Cleaners, full disks, damaged files and missing locales."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.faults import harm
from tests.support.api import Api, code, ok
from tests.support.servers import CROUPIER, Server, eventually
from tests.support.story import DEALER


def metrics(server):
    reply = Api(server.url).get("/metrics")
    assert reply.status_code == 200
    return reply.text


def test_removing_temporary_files_costs_no_stream_no_count_no_new_worker_and_no_redis(tmp_path):
    def clean():
        with suppress(OSError):  # the server may put some of it back before the rest has gone
            shutil.rmtree(temporary)

    def counts(streams, creates):
        report = metrics(server)
        created = f'croupier_requests_total{{operation="createTable",status="201"}} {creates}.0'
        return f"croupier_streams {streams}.0" in report and created in report

    deep = tmp_path / ("deep folder " * 12)  # so that Redis is reached through the temporary folder
    with (
        tempfile.TemporaryDirectory() as temporary,
        Server(tmp_path, ["env", f"TMPDIR={temporary}", *CROUPIER], data_dir=deep, workers=2) as server,
    ):
        eventually(lambda: len(list(Path(temporary).glob("croupier-*/counter_*.db"))) == 2)
        parties = [Api(server.url).table() for _ in range(8)]
        streams = [party.stream() for party in parties]
        clean()
        eventually(lambda: counts(streams=8, creates=8))
        for party, stream in zip(parties, streams, strict=True):
            assert stream.until(party.act("Host", "start")["next_after"])
            stream.response.close()
        Api(server.url).table()
        eventually(lambda: counts(streams=0, creates=9))

        workers = server.workers
        for worker in workers:
            os.kill(worker, signal.SIGSTOP)  # so that nobody is left to put it back
        clean()
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        Api(server.url).table()
        assert counts(streams=0, creates=1)
    assert server.process.returncode == 0


@pytest.fixture
def small_disk(tmp_path):
    """A command whose `disk`, of 4 MiB, also has the system's temporary folder. Only it sees that disk."""
    (tmp_path / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=4m small disk && exec env -u TMPDIR TMP="$PWD/disk" "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if not shutil.which("unshare") or subprocess.run([*command, "true"], cwd=tmp_path).returncode:
        pytest.skip("cannot mount a small file system here")
    return [*command, *CROUPIER]


def test_a_full_disk_is_one_line_and_not_ready_while_reads_go_on_and_nothing_is_lost(tmp_path, small_disk):
    with Server(tmp_path, small_disk, data_dir=tmp_path / "disk" / "data") as server:
        party = Api(server.url).table().start()
        before, filler = party.view("Ann"), Path(f"/proc/{server.process.pid}/root{tmp_path}/disk/filler")
        with pytest.raises(OSError, match="No space left"):
            filler.write_bytes(bytes(4 << 20))
        eventually(lambda: harm.readiness(server) == 503)
        for _ in range(10):
            assert code(party.api.post("/v1/tables", {"game": DEALER})) == (503, "store_unavailable")
            assert party.view("Ann") == before

        harm.kill_worker(server)
        harm.kill_private_redis(server)
        party = party.via(Api(server.url))
        eventually(lambda: party.send("Ann", "GET").is_success and harm.readiness(server) == 503)
        assert server.log.count("The disk is full") == 1

        filler.unlink()
        harm.wait_until_ready(server)
        assert party.view("Ann") == before
        assert party.act("Host", "abandon")["events"]


def test_an_append_only_file_that_was_cut_short_is_a_warning(tmp_path):
    with Server(tmp_path) as server:
        kept, lost = Api(server.url).table(), Api(server.url).table()
    assert "cut short" not in server.log
    (journal,) = tmp_path.glob("data/appendonlydir/*.incr.aof")
    os.truncate(journal, journal.read_bytes().rindex(f"table:{lost.id}".encode()))
    with server.start():
        assert server.log.count("was cut short") == 1
        assert ok(kept.send(None, "GET"))
        assert code(lost.send(None, "GET")) == (404, "table_not_found")

        with journal.open("ab") as torn:
            torn.write(b"*2\r\n$3\r\nDE")
        harm.kill_private_redis(server)
        eventually(lambda: server.log.count("was cut short") == 2)


def test_it_starts_in_a_locale_that_is_not_installed(tmp_path):
    missing = [f"{name}=xx_XX.UTF-8" for name in ("LANG", "LC_COLLATE", "LC_ALL")]
    with Server(tmp_path, ["env", *missing, *CROUPIER], data_dir=tmp_path / "données") as server:
        assert Api(server.url).table("Zoë Bo").start().view()["seats"][0]["name"] == "Zoë"
