"""The application with none of Croupier's own server around it."""

import subprocess
import sys

from tests.support.servers import ROOT, environment

# In a process of its own, since the application needs gevent's patches and these tests must not have them.
SCRIPT = """
from gevent import monkey
monkey.patch_all()

import json, os
from croupier.api.app import create_app
from croupier.config.settings import read_config
from tests.support.sockets import UPGRADE

client = create_app(read_config({}, os.environ)).flask.test_client()
new = {"game": "fuck_the_dealer", "players": [{"name": "Ann"}, {"name": "Bo"}]}
made = client.post("/v1/tables", json=new).json
path, host = "/v1/tables/" + made["table"]["id"], {"Authorization": "Bearer " + made["host_token"]}
assert len(client.get(path + "/events?after=0").json["events"]) == 3
assert client.get(path + "/events?after=3&wait=0.05").json["events"] == []

stream = client.get(path + "/stream", headers=host)
messages = filter(None, stream.response)
assert next(messages).startswith(b"id: 3")
started = client.post(path + "/start", headers=host).json
assert json.loads(next(messages).partition(b"data: ")[2]) == started
assert client.get(path + "/stream", headers=host).status_code == 429
stream.close()
assert client.get(path + "/stream", headers=host).status_code == 200

assert client.get(path + "/socket", headers=UPGRADE).json["code"] == "upgrade_required"
print("done")
"""


def test_all_but_the_socket_works_under_flasks_test_client(server):
    variables = environment(redis_url=server.redis_url, max_token_streams=1)
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=ROOT, env=variables, capture_output=True, text=True
    )
    assert run.stdout == "done\n", run.stderr
