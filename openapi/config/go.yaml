# For OpenAPI Generator.
generatorName: go
additionalProperties:
  packageName: croupier
  # A package within your own module, which then needs nothing but the standard library.
  withGoMod: false
globalProperties:
  # The generated test stubs would need testify.
  apiTests: false
