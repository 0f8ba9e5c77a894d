"""Passwords and certificates: honoured in every kind of URL, and never repeated."""

import re
import subprocess
from urllib.parse import quote

import pytest

from tests.stack import deployments
from tests.stack.deployments import PASSWORD, leaks, make_certificate
from tests.support.faults.audit import audit
from tests.support.faults.crowd import UNLIMITED, Crowd
from tests.support.faults.harm import readiness, wait_until_ready
from tests.support.servers import CROUPIER, Server, environment, eventually, free_port

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module", params=[deployments.single, deployments.sentinel, deployments.cluster])
def secure(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    with request.param(folder, certificate=make_certificate(folder)) as deployment:
        yield deployment


def refusal(url):
    """The one line with which the server declines to start."""
    run = subprocess.run(
        [*CROUPIER, "serve"],
        env=environment(redis_url=url, port=0),
        capture_output=True,
        text=True,
        timeout=60,
    )
    said = run.stdout + run.stderr
    assert (run.returncode, said.count("\n"), leaks(said)) == (1, 1, False), said
    assert len(said) < 500, said
    return said


def test_tables_streams_and_clocks_work_over_tls(secure, tmp_path):
    with Server(tmp_path, redis_url=secure.url, log_level="debug", **UNLIMITED) as server:
        with Crowd(server.url) as crowd:
            crowd.plays_on()
            assert deployments.followed_tables(secure.primaries)
        audit(crowd)
    assert not leaks(server.log)


def test_a_wrong_password_is_named_as_the_cause_and_not_repeated(secure):
    assert "refused the user name or password" in refusal(secure.url.replace("swordfish", "swordfish2", 1))


def test_a_certificate_that_is_not_trusted_is_refused(secure):
    assert "certificate verify failed" in refusal(secure.url.replace("ssl_ca_certs=", "client_name="))


def test_a_password_that_stops_working_is_a_503_and_reaches_no_log(secure, tmp_path):
    with Server(tmp_path, redis_url=secure.url, log_level="debug") as server:
        for node in secure.primaries:
            node.client.execute_command("ACL", "SETUSER", "default", "resetpass", ">another")
            node.client.client_kill_filter(_type="normal", skipme=True)
        try:
            assert readiness(server) == 503
            eventually(lambda: "Redis failed" in server.log)
        finally:
            for node in secure.primaries:
                node.client.execute_command("ACL", "SETUSER", "default", "resetpass", f">{PASSWORD}")
        wait_until_ready(server)
    assert not leaks(server.log)
    assert "Traceback" not in server.log


def test_a_certificate_for_another_host_is_refused(tmp_path):
    certificate = make_certificate(tmp_path, name="DNS:elsewhere.invalid")
    with deployments.single(tmp_path, certificate=certificate) as deployment:
        assert "certificate is not valid for" in refusal(deployment.url)


def test_a_wrong_sentinel_password_or_primary_name_is_named_as_the_cause(tmp_path):
    with deployments.sentinel(tmp_path) as sentinel:
        assert "sentinel_password" in refusal(sentinel.url.replace("marlinspike", "marlinspike2", 1))
        assert "no primary named dice" in refusal(sentinel.url.replace("/cards", "/dice"))
        assert "redis+sentinel://" in refusal(
            f"redis://:{quote(deployments.SENTINEL_PASSWORD)}@{sentinel.sentinels[0].address}"
        )


@pytest.mark.parametrize("scheme", ["redis", "rediss", "redis+cluster", "redis+sentinel"])
def test_a_redis_that_is_not_there_is_named_without_its_password(scheme):
    address, path = (
        f"127.0.0.1:{free_port()}",
        "/cards?sentinel_password=marlinspike" * ("sentinel" in scheme),
    )
    assert f"Cannot reach Redis at {address}" in refusal(f"{scheme}://ann:swordfish@{address}{path}")


@pytest.mark.parametrize(
    "url",
    [
        "redis://:swordfish/swordfish@{address}",
        "redis://:{port}/swordfish@{address}",
        "redis://:{port}#swordfish@{address}",
        "redis://:pass@{address}?swordfish@{address}",
        "redis://:swordfish[@{address}",
        "redis://:swordfish",
        "redis:swordfish@{address}",
        "swordfish@{address}",
        "redis://{address}/swordfish",
        "redis://{address}?swordfish=1",
        "redis+cluster://:swordfish@{address}/3",
        "redis+cluster://:swordfish,swordfish/@{address}",
        "redis+sentinel://:swordfish@{address}",
        "redis+sentinel://{address}/cards?sentinel_password=pass&marlinspike=1",
        "redis+sentinel://{address}/cards?sentinel_password=pass#marlinspike",
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(url):
    port = free_port()
    assert "The Redis URL is not valid" in refusal(url.format(address=f"127.0.0.1:{port}", port=port))


@pytest.mark.parametrize("deploy", [deployments.single, deployments.cluster])
def test_a_certificate_with_no_authority_key_identifier_names_its_cure(tmp_path, deploy):
    """The flag makes any Python as strict as 3.13."""
    authority = make_certificate(tmp_path / "authority")
    (tmp_path / "extensions").write_text("subjectAltName=IP:127.0.0.1\nauthorityKeyIdentifier=none\n")
    for command in (
        "req -newkey rsa:2048 -nodes -subj /CN=node -keyout key.pem -out request.pem",
        "x509 -req -in request.pem -CA authority/cert.pem -CAkey authority/key.pem"
        " -extfile extensions -out cert.pem",
    ):
        subprocess.run(["openssl", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    certificate = tmp_path / "cert.pem"
    certificate.write_text(certificate.read_text() + authority.read_text())
    with deploy(tmp_path, certificate=certificate) as deployment:
        strict = f"{deployment.url}&ssl_include_verify_flags=VERIFY_X509_STRICT"
        (cure,) = re.findall(r"add (\S+) to the URL", refusal(strict))
        with Server(tmp_path, redis_url=f"{strict}&{cure}") as server:
            assert readiness(server) == 200
