"""Text tables: their lines, their dialect, where the table is, and its cells."""
