"""What is served besides the API: the spec, its viewer and the metrics."""

from collections.abc import Callable, Collection

from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue
from flask_swagger_ui import get_swaggerui_blueprint
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from croupier.api.http import metrics_access
from croupier.monitoring import metrics


def add_pages(
    app: Flask, spec: Callable[[], bytes], metrics_keys: Collection[str], before_metrics: Callable[[], None]
) -> None:
    viewer = {"app_name": "Croupier", "layout": "BaseLayout", "validatorUrl": None}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config=viewer))

    @app.get("/")
    def home() -> ResponseReturnValue:
        response = redirect("/play" if "text/html" in request.accept_mimetypes.values() else "/docs")
        response.vary.add("Accept")
        return response

    @app.get("/openapi.json")
    def openapi() -> Response:
        return Response(spec(), content_type="application/json")

    @app.get("/metrics", endpoint="metrics")
    def report() -> Response:
        metrics_access.require_access(request, metrics_keys)
        before_metrics()
        return Response(metrics.report(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
