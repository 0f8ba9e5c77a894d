# For OpenAPI Generator. No test generates or compiles this client.
generatorName: swift6
library: urlsession
additionalProperties:
  projectName: Croupier
  responseAs: AsyncAwait
modelNameMappings:
  # Swift and SwiftUI have these names.
  Button: ActionButton
  Result: SeatResult
  Settings: TableSettings
  State: GameState
  Table: GameTable
