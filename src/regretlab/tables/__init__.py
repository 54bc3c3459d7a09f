"""The one reader of users' tables: files, arrays or frames in, named columns and notes out."""

from regretlab.tables.reading import read_table
from regretlab.tables.table import Table

__all__ = ["Table", "read_table"]
