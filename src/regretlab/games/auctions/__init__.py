"""Simultaneous auctions of items to players who each want only one."""
