from typing import Annotated

import gevent

from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.errors import Unavailable
from croupier.redis import keys
from croupier.store.store import Store
from croupier_engine.shapes import Shape


class Health(Shape, frozen=True):
    """All is well."""

    status: Annotated[str, "Always `ok`."]


def routes(schemas: Schemas, store: Store) -> Routes:
    api = Routes("Health", "For load balancers and orchestrators.", schemas)

    def probe_every_shard() -> list["gevent.Greenlet[..., Unavailable | None]"]:
        return [gevent.spawn(store.write_fault, shard, shared=True) for shard in keys.SHARDS]

    @api.operation("GET /healthz", "checkHealth", access=Access.ANYONE, reply=Health)
    def health() -> Health:
        """Check that the server is alive

        It answers whatever the state of Redis, so a restart would cure what makes this fail.
        """
        return Health("ok")

    @api.operation(
        "GET /readyz", "checkReadiness", access=Access.ANYONE, reply=Health, refusals=["store_unavailable"]
    )
    def readiness() -> Health:
        """Check that moves can be committed

        It fails while Redis, or any primary of a Cluster, is down, full or read-only.
        """
        for probe in probe_every_shard():
            if fault := probe.get():
                raise fault
        return Health("ok")

    @api.operation(
        "GET /readyz/any",
        "checkAnyReadiness",
        access=Access.ANYONE,
        reply=Health,
        refusals=["store_unavailable"],
    )
    def any_readiness() -> Health:
        """Check that some tables can be played

        Unlike `/readyz`, it passes while any primary of a Cluster takes commits. Give this one to a load
        balancer, which would otherwise drop every server for one dead primary.
        """
        faults = []
        with gevent.iwait(probe_every_shard()) as probes:
            for probe in probes:
                if not (fault := probe.get()):
                    return Health("ok")
                faults.append(fault)
        raise faults[0]

    return api
