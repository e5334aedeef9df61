"""What a player does alone: the guided round, the daily train and the hand helper."""
