"""The actions that the menus, the keys and the buttons offer."""
