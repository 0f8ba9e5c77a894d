"""What goes on between requests: readers waiting for news, and the clock."""
