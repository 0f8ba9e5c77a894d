../openapi.json:
  # These take no input and no token, so there is nothing for them to refuse.
  operation-4xx-response:
    - "#/paths/~1healthz/get/responses"
    - "#/paths/~1readyz/get/responses"
    - "#/paths/~1readyz~1any/get/responses"
  # Its success is a 101.
  operation-2xx-response:
    - "#/paths/~1v1~1tables~1{table_id}~1socket/get/responses"
  # These travel outside any operation, and are there for generated clients to write and parse.
  no-unused-components:
    - "#/components/schemas/SocketOpening"
    - "#/components/schemas/SocketMove"
    - "#/components/schemas/Webhook"
