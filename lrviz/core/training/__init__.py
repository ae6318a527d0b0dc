"""The climb: its settings, its update rules and its end."""
