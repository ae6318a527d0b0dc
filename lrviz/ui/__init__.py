"""The window: its views, controls, dialogs and exports."""
