from typing import Annotated

from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.health.readiness import Readiness
from croupier_engine.shapes import Shape


class Health(Shape, frozen=True):
    """All is well."""

    status: Annotated[str, "Always `ok`."]


def routes(schemas: Schemas, readiness: Readiness) -> Routes:
    api = Routes("Health", "For load balancers and orchestrators.", schemas)

    @api.operation("GET /healthz", "checkHealth", access=Access.ANYONE, reply=Health)
    def health() -> Health:
        """Check that the server is alive

        It answers whatever the state of Redis, so a restart would cure what makes this fail.
        """
        return Health("ok")

    @api.operation(
        "GET /readyz", "checkReadiness", access=Access.ANYONE, reply=Health, refusals=["store_unavailable"]
    )
    def all_ready() -> Health:
        """Check that moves can be committed

        It fails while Redis, or any primary of a Cluster, is down, full or read-only.
        """
        if fault := next(filter(None, readiness.faults()), None):
            raise fault
        return Health("ok")

    @api.operation(
        "GET /readyz/any",
        "checkAnyReadiness",
        access=Access.ANYONE,
        reply=Health,
        refusals=["store_unavailable"],
    )
    def any_ready() -> Health:
        """Check that some tables can be played

        Unlike `/readyz`, it passes while any primary of a Cluster takes commits. Give this one to a load
        balancer, which would otherwise drop every server for one dead primary.
        """
        faults = []
        for fault in readiness.faults():
            if not fault:
                return Health("ok")
            faults.append(fault)
        raise faults[0]

    return api
