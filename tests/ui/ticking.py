"""Clicks in the picker's list of features."""

from PySide6.QtTest import QTest

from lrviz.ui.dialogs.feature_list import SWITCHES
from tests.ui.user import LEFT


def tick(user, *names, switch="use"):
    features = user.control("picker_features")
    for name in names:
        (row,) = [row for row in range(features.rowCount()) if features.item(row, 0).text() == name]
        place = features.visualItemRect(features.item(row, SWITCHES.index(switch))).center()
        QTest.mouseClick(features.viewport(), LEFT, pos=place)
        user.settle()
