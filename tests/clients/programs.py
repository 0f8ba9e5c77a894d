"""Runs a tool or an example, with its telemetry, update checks and Go downloads off."""

import os
import subprocess

from tests.support.servers import ROOT

GENERATED = ROOT / "openapi" / "generated"
NODE = ("node", "--experimental-websocket", "--no-warnings")  # Node 20 needs the flag
_QUIET = {
    "GOPROXY": "off",
    "GOTOOLCHAIN": "local",
    "CGO_ENABLED": "0",
    "NO_COLOR": "1",
    "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true",
    "REDOCLY_TELEMETRY": "off",
    "no_proxy": ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"])),
}


def on_the_jvm(language, main):
    """The command for a class that has been compiled beside a generated client."""
    lib = GENERATED / language / "lib"
    return ["java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", f"{lib}:{lib}/*", main]


def on_dotnet(main):
    return ["dotnet", GENERATED / "csharp" / "lib" / f"{main}.dll"]


def output(*command, cwd=ROOT, **variables):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | _QUIET | {name: str(value) for name, value in variables.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=580,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
