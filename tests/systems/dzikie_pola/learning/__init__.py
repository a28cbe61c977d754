"""Self-play for the bot's corrections in teams. `tests.bots.school` has the method."""
