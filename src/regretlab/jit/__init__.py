"""The round loop, the decorators, native structs and the cache: all that knows numba."""
