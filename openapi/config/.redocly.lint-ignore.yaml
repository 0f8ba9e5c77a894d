../openapi.json:
  # These take no input and no token, so there is nothing for them to refuse.
  operation-4xx-response:
    - "#/paths/~1healthz/get/responses"
    - "#/paths/~1readyz/get/responses"
