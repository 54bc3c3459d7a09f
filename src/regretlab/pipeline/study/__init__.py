"""Studies: their schema, how they are read, and how they are checked before any job starts."""
