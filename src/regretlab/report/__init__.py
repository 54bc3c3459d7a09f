"""Figures, their style, and the scoreboard."""
