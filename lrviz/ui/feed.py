"""How a view keeps up with the workspace."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from lrviz.ui.shell.editor import Workspace
from lrviz.workspace.changes import EVERYTHING, Change


class Follower(QObject):
    """Calls `refresh` with the changes of interest. While the view is hidden they are only noted, at no cost."""

    def __init__(self, view: QWidget, workspace: Workspace, interest: Change, refresh: Callable[[Change], None]):
        super().__init__(view)
        self._view, self._interest, self._refresh = view, interest, refresh
        self._pending = EVERYTHING
        view.installEventFilter(self)
        workspace.changed.connect(self._on_change)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._catch_up()
        return False

    def _on_change(self, change: Change) -> None:
        self._pending |= change & self._interest
        if self._pending and self._view.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        pending, self._pending = self._pending, Change(0)
        if pending:
            self._refresh(pending)
