"""Drawn tokens on the felt, and the odds."""
