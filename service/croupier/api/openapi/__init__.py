"""Validation and the OpenAPI document, both derived from the same structs."""
