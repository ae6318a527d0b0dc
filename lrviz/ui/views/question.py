"""A slide's question, with the field for its answer."""

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from lrviz.core.basics import InputError
from lrviz.core.numerals import glance
from lrviz.explain.captions import what_is_missing
from lrviz.explain.questions import Wording, feedback, goal_wording, the_answer, wording
from lrviz.i18n import _, paragraph
from lrviz.ui.controls.fields import Field, command_button
from lrviz.ui.controls.widgets import button, column, fill, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.question import QuestionText
from lrviz.workspace import answering
from lrviz.workspace.changes import NUMBERS, Change


class _Text(QWidget):
    def __init__(self, view: "QuestionView") -> None:
        super().__init__()
        self._view = view
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._view.paint_onto(painter, QRectF(self.rect()))


class QuestionView(QFrame):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed, self.text = feed, _Text(self)
        self.setProperty("role", "card")
        self.wording = Wording("", [], "")
        tip = _("Decimals, fractions or percentages, with commas between them. Enter checks them.")
        self.field = Field(feed, "answer", _("Your answer"), tip, lambda text: feed.do(answering.answer, text), width=0)
        self.field.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.field.returnPressed.connect(self._on_enter)
        self.remark = label(role="heading", wrap=True)
        self.remark.setMinimumHeight(4 * self.fontMetrics().height())
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._go_on = button("reveal", "", _("Enter in the empty field does this too."), self._reveal)
        self._another = command_button(feed, "another_exercise", _("Another"), _("A new exercise of this kind."))
        self._entry = row(label(self.field.accessibleName()), self.field)
        buttons = row(self._go_on, self._another, None)
        fill(self, column(self.text, self._entry, self.remark, buttons, margin=22, spacing=10))
        Follower(self, feed, NUMBERS | Change.QUESTION | Change.DATA, self._refresh)

    def laid_out(self, box: QRectF) -> QuestionText:
        size = 16 * self._feed.theme.scale
        while (text := QuestionText(self.wording, box.width(), size)).height > box.height() and size > 6:
            size *= 0.93
        return text

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        text = self.laid_out(target)
        painter.fillRect(target, QColor(self._feed.theme.paper))
        text.draw(painter, QPointF(target.left(), target.center().y() - text.height / 2), self._feed.theme)

    def _on_enter(self) -> None:
        if not self.field.text().strip():
            self._reveal()
        QTimer.singleShot(0, self, self._await_an_answer)  # after the field has given up the keys

    def _await_an_answer(self) -> None:
        state = self._feed.state  # an audience has no button for the worked solution, so Enter has to lead there
        if state.hides_the_answer or (state.attempt.has_given_up and self._feed.theme.for_audience):
            self.field.setFocus()

    def _reveal(self) -> None:
        """First the answer, and then how it is worked out."""
        state = self._feed.state
        if state.hides_the_answer:
            self._feed.do(answering.give_up)
        elif state.exercise:
            self._feed.do(answering.show_solution, state.exercise)

    def _refresh(self, change: Change) -> None:
        state, for_audience = self._feed.state, self._feed.theme.for_audience
        question, exercise, remark = state.screen.question, state.exercise, ""
        if exercise:
            self.wording, remark = wording(exercise), self._remark()
        elif question and state.step:
            ell = state.step.log_likelihood
            self.wording = goal_wording(question.goal)
            remark = _("✓ Yes: ℓ = {value}.") if ell > question.goal else _("So far ℓ = {value}.")
            remark = remark.format(value=glance(ell))
        else:
            missing = what_is_missing(state.data) if question else _("This slide has no question.")
            self.wording = Wording(missing, [], "")
        self.remark.setText(remark)
        if Change.QUESTION in change:
            self.field.setModified(False)  # half an answer to one question is none to the next
            self._await_an_answer()
        self.field.show_text(state.attempt.typed)
        hint = _("or Enter, to see the answer") if state.hides_the_answer else _("Enter shows the worked solution")
        self.field.setPlaceholderText(hint if for_audience else "")
        self._entry.setVisible(exercise is not None)
        self._go_on.setText(_("Give up") if state.hides_the_answer else _("Worked solution"))
        self._go_on.setVisible(exercise is not None and not for_audience)
        self._another.setVisible(bool(question and question.is_practice) and not for_audience)
        self.text.update()

    def _remark(self) -> str:
        state, said = self._feed.state, ""
        assert state.exercise
        if state.attempt.typed and not state.attempt.has_given_up:
            try:
                said = feedback(state.exercise.mark(state.attempt.typed), len(state.exercise.answers()[""]))
            except InputError as refusal:
                said = str(refusal)
        return said if state.hides_the_answer else paragraph([said, the_answer(state.exercise)])
