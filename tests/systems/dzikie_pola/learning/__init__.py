"""Fit the bot's corrections for teams by self-play, and write them over the shipped ones. See docs/bots.md.

Each round plays new teams, who try every likely action now and then. A critic learns who is winning, which tells what
each action gained (generalised advantage estimation), and the corrections are fitted to those gains.
"""
