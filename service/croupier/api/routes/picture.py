import hashlib
from importlib.metadata import version

import msgspec
from flask import Response, request

from croupier.api.http.credentials import Credentials
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.routes.tables import Look
from croupier.picture.drawer import Drawer
from croupier.referee.limits import PICTURES, Limits
from croupier.referee.referee import Referee

_ETAG = {"ETag": {"description": "The same for as long as the picture is.", "schema": {"type": "string"}}}
_PNG = {
    "description": "A PNG, 720 pixels wide and under 300 KB.",
    "headers": _ETAG,
    "content": {"image/png": {"schema": {"type": "string", "format": "binary"}}},
}
_IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "required": False,
    "description": "The `ETag` of a picture that you have, to get a 304 if it is still right.",
    "schema": {"type": "string"},
}


def add_picture(
    api: Routes, referee: Referee, limits: Limits, drawer: Drawer, credentials: Credentials
) -> None:
    release = version("croupier").encode()

    @api.operation(
        "GET /v1/tables/<table_id>/picture",
        "getPicture",
        access=Access.ANY_TOKEN_OR_NONE,
        query=Look,
        refusals=["seat_not_found", "rate_limited"],
        header=_IF_NONE_MATCH,
        success=_PNG,
        unchanged={"description": "The picture is still the one with that `ETag`.", "headers": _ETAG},
    )
    def picture(query: Look, table_id: str) -> Response:
        """See a table as a picture

        Its layout, drawn for a phone's chat. With no token it is safe for a channel. A seat, or the host
        looking as one, also gets that seat's cards. A 304 does not count towards the rate limit.
        """
        viewpoint = query.viewpoint(credentials)
        layout = msgspec.json.encode(referee.layout(table_id, viewpoint))
        tag = hashlib.sha256(release + layout).hexdigest()[:32]
        if request.if_none_match.contains_weak(tag):
            response = Response(status=304)
        else:
            limits.check(PICTURES, credentials.source(viewpoint.credential), add=True)
            response = Response(drawer.png(layout), content_type="image/png")
        response.set_etag(tag)
        return response
