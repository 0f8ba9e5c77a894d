# For OpenAPI Generator.
generatorName: csharp
library: httpclient
additionalProperties:
  packageName: Croupier
  targetFramework: netstandard2.1 # which Unity and Godot both take
  # Each setting that is not set would go out as null, which restores its default. `conditionalSerialization`
  # drops required fields too, so this adds a second attribute to each model's [ComVisible(...)].
  vendorExtensions.x-com-visible: >-
    false), JsonObject(MemberSerialization.OptIn, ItemNullValueHandling = NullValueHandling.Ignore
  supportsRetry: false # or it would need Polly
  validatable: false
modelNameMappings:
  Action: TableAction # System has an Action
openapiNormalizer:
  # Otherwise 0 and false could not be told from absence, and `seat: 0` would not be sent.
  SET_PRIMITIVE_TYPES_TO_NULLABLE: integer|boolean
globalProperties:
  # The generated test stubs would need xUnit.
  apiTests: false
  modelTests: false
