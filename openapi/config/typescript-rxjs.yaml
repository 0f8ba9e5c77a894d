# For OpenAPI Generator.
generatorName: typescript-rxjs
# The generator names each call's parameters as the spec names its body, such as GuessRequest.
modelNameSuffix: Model
