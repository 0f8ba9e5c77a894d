# For OpenAPI Generator.
generatorName: java
library: native
additionalProperties:
  invokerPackage: croupier
  apiPackage: croupier.api
  modelPackage: croupier.model
  hideGenerationTimestamp: true
  # `reset` restores a default, so the client needs no library for sending null.
  openApiNullable: false
globalProperties:
  # The generated test stubs would need JUnit.
  apiTests: false
  modelTests: false
