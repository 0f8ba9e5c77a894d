"""Running a game's rules for one round: who plays, the results, undo and the seed."""
