"""Back ends that own tables: listing, quick match, the feed and webhooks."""
