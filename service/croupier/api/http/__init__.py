"""What every request goes through: credentials, bodies, refusals and the middleware."""
