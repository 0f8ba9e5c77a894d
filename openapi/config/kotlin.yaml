# For OpenAPI Generator.
generatorName: kotlin
library: jvm-okhttp4
additionalProperties:
  packageName: croupier
  serializationLibrary: gson
instantiationTypes:
  # A reply may gain fields, for which the generator would make its class a HashMap, whose properties Gson
  # ignores. No option drops that parent, so this names Any and comments out the map's type arguments.
  map: "kotlin.Any() { //"
globalProperties:
  # The generated test stubs would need KotlinTest.
  apiTests: false
  modelTests: false
