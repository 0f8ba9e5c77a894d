"""What is served besides the API: the spec, its viewer, the reference frontend and the metrics."""

from functools import cache
from importlib.resources import files

from apispec import APISpec
from flask import Flask, Response, redirect, send_from_directory
from flask.typing import ResponseReturnValue
from flask_swagger_ui import get_swaggerui_blueprint
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from croupier import metrics
from croupier.api.spec import spec_as_json

_PLAY = str(files("croupier") / "play")
_PLAY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def add_pages(app: Flask, spec: APISpec) -> None:
    encoded_spec = cache(lambda: spec_as_json(spec))
    viewer = {"app_name": "Croupier", "layout": "BaseLayout", "validatorUrl": None}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config=viewer))

    @app.get("/")
    def home() -> ResponseReturnValue:
        return redirect("/docs")

    @app.get("/openapi.json")
    def openapi() -> Response:
        return Response(encoded_spec(), content_type="application/json")

    @app.get("/play")
    @app.get("/play/<path:name>")
    def play(name: str = "index.html") -> Response:
        response = send_from_directory(_PLAY, name)
        response.headers["Content-Security-Policy"] = _PLAY_POLICY
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    @app.get("/metrics", endpoint="metrics")
    def report() -> Response:
        return Response(metrics.report(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
