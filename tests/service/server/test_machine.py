"""Cleaners, full disks, damaged files and missing locales."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
import redis

from tests.support.api import Api, code, ok
from tests.support.apps import declared
from tests.support.engine.story import DEALER
from tests.support.faults import harm
from tests.support.metrics import families, metric
from tests.support.servers import CROUPIER, ForkedServer, Server, eventually, is_running, refusal


def test_removing_temporary_files_costs_no_stream_no_count_no_new_worker_and_no_redis(tmp_path):
    def clean():
        with suppress(OSError):  # the server may put some of it back before the rest has gone
            shutil.rmtree(temporary)

    def counts(streams, creates):
        created = metric(server, "croupier_requests_total", operation="createTable", status="201")
        return (metric(server, "croupier_streams"), created) == (streams, creates)

    deep = tmp_path / ("deep folder " * 12)  # so that Redis is reached through the temporary folder
    with (
        tempfile.TemporaryDirectory() as temporary,
        ForkedServer(tmp_path, {"TMPDIR": temporary}, data_dir=deep, workers=2) as server,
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
            refused = party.api.post("/v1/tables", {"game": DEALER})
            assert (code(refused), "disk is full" in refused.json()["detail"]) == (
                (503, "store_unavailable"),
                True,
            )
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
    with ForkedServer(tmp_path) as server:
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


@pytest.mark.parametrize("torn", [b"", b"*2\r\n$3\r\nDE"], ids=["whole", "torn"])
def test_an_append_only_file_that_ends_in_zeros_is_copied_and_repaired(tmp_path, torn):
    with ForkedServer(tmp_path) as server:
        party = Api(server.url).table().start()
        before = party.view("Ann")
    (journal,) = tmp_path.glob("data/appendonlydir/*.incr.aof")
    journal.write_bytes(damaged := journal.read_bytes() + torn + bytes(100_000))
    with server.start():
        assert party.view("Ann") == before
        (copy,) = re.findall(r'was repaired\. A copy of it as it was is at ([^"]+)', server.log)
        assert Path(copy).read_bytes() == damaged
        log = party.act("Host", "abandon") and party.log()
    with server.start():
        assert (party.log(), "repaired" in server.log) == (log, False)


def test_a_file_that_is_damaged_before_its_end_is_left_alone(tmp_path):
    with ForkedServer(tmp_path) as server:
        Api(server.url).table()
    (journal,) = tmp_path.glob("data/appendonlydir/*.incr.aof")
    journal.write_bytes(damaged := bytes(10) + journal.read_bytes())
    assert "did not start" in refusal(tmp_path, data_dir=tmp_path / "data")
    assert journal.read_bytes() == damaged


@pytest.mark.parametrize("megabytes", [None, 64])
def test_the_private_redis_has_a_memory_limit_and_still_has_after_a_restart(tmp_path, megabytes):
    half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    with ForkedServer(tmp_path, redis_memory_mb=megabytes) as server:
        for _ in range(2):
            harm.wait_until_ready(server)
            with redis.from_url(server.redis_url) as store:
                limit = store.info("memory")["maxmemory"]
            assert limit == megabytes << 20 if megabytes else 0 < limit <= half
            pid = harm.private_redis_of(server)
            harm.kill_private_redis(server)
            eventually(lambda pid=pid: not is_running(pid))


def test_every_metric_returns_after_its_folder_is_removed(tmp_path, receiver):
    def names():
        return {sample.name for family in families(server) for sample in family.samples}

    wanted = {
        f"croupier_{name}"
        for name in ("redis_evicted_keys", "redis_primaries_alone", "webhook_backlog_seconds")
    }
    with (
        tempfile.TemporaryDirectory() as temporary,
        ForkedServer(tmp_path, {"TMPDIR": temporary}, **declared("quiz", receiver)) as server,
    ):
        eventually(lambda: wanted <= names())
        before = names()
        shutil.rmtree(temporary, ignore_errors=True)
        eventually(lambda: names() == before)


def test_it_starts_in_a_locale_that_is_not_installed(tmp_path):
    missing = dict.fromkeys(("LANG", "LC_COLLATE", "LC_ALL"), "xx_XX.UTF-8")
    with Server(tmp_path, variables=missing, data_dir=tmp_path / "données") as server:
        assert Api(server.url).table("Zoë Bo").start().view()["seats"][0]["name"] == "Zoë"


def test_it_starts_on_a_python_that_was_built_for_an_old_linux_as_conda_forges_is(tmp_path):
    forget = "import socket, gevent.socket; vars(socket).pop('TCP_NOTSENT_LOWAT', None)"
    script = f"{forget}; from croupier.cli import main; main()"
    with Server(tmp_path, [sys.executable, "-c", script]) as server:
        assert Api(server.url).table().view()["status"] == "waiting"
