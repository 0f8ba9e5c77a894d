# For openapi-typescript.
apis:
  croupier:
    root: ../openapi.json
    x-openapi-ts:
      output: ../generated/typescript/croupier.d.ts
