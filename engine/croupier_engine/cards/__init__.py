"""Cards: the standard 52, other packs, shuffles, and the places where cards lie."""
