"""One module for each tag of the spec. A route's docstring is its summary and description there."""
