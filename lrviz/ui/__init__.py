"""The window: state, the player, the plots and the panels."""
