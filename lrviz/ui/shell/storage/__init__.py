"""Opening, saving and exporting, and the copies that protect unsaved work."""
