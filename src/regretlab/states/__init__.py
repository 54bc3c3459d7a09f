"""A policy's state on disk: `encoding` and `decoding` turn it into JSON and back, for `files`."""
