"""HTTP: thin routes over the referee, and the spec that is generated from them."""
