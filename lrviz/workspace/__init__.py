"""What the user is doing, as one frozen `State`, and the commands that make the next state. It knows no Qt.

A command is a pure function whose first argument is the state.
"""
