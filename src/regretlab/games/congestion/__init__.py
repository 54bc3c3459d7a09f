"""Congestion games with linear costs, such as routing traffic."""
