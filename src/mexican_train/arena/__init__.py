"""Simulations and their statistics."""
