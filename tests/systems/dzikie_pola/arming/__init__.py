"""Self-play for the bot's choice of weapons in duels. `tests.bots.school` has the method."""
