"""Self-play for the bot's corrections in duels. `tests.bots.school` has the method."""
