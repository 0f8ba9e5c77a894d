"""Who may move now, and the moves that the server makes by itself."""
