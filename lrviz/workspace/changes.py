"""What can change on screen, so that each view redraws only for what it shows."""

from enum import Flag, auto


class Change(Flag):
    DATA = auto()
    SUBJECT = auto()  # a file or an example was opened, to be watched from the start
    GESTURE = auto()  # a drag has ended
    SETTINGS = auto()
    RUN = auto()  # a new run
    OPTIMUM = auto()  # the run's optimum is known, so it can step
    STEP = auto()
    GLIDE = auto()  # the weights that are drawn, which move between steps too
    PAUSE = auto()
    DISPLAY = auto()
    REGION = auto()
    VIEW_SETTING = auto()
    OVERLAY = auto()  # what is drawn over the canvas's points
    LAYOUT = auto()  # which views show
    CAPTION = auto()
    SLIDES = auto()
    HOVER = auto()
    DRAFT = auto()  # a point that is drawn ahead of the fits
    TOOL = auto()
    THEME = auto()


EVERYTHING = ~Change(0)
NUMBERS = Change.RUN | Change.OPTIMUM | Change.STEP | Change.SETTINGS | Change.DISPLAY | Change.THEME
