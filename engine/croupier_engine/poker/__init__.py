"""What poker games share: hands, betting, pots, their moves and events, and a bot's tactics."""
