extends: [recommended-strict] # the recommended rules, with every warning an error
telemetry: "off"
rules:
  info-license: "off" # the project has no licence to declare
