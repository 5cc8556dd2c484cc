"""Showing a search's hit within a text."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from rhun_ui.widgets.text_box import qt_length


def select_words(field: QPlainTextEdit | QTextEdit, words: str) -> None:
    if not words:
        return
    from rhun_desktop.text.search import span_of

    text = field.toPlainText()
    if span := span_of(words, text):
        cursor = field.textCursor()
        cursor.setPosition(qt_length(text[: span[0]]))
        cursor.setPosition(qt_length(text[: span[1]]), QTextCursor.MoveMode.KeepAnchor)
        bar = field.verticalScrollBar()
        field.document().size()  # which lays out all of it
        bar.setValue(bar.maximum())  # so that the hit comes in at the top, with what follows it
        field.setTextCursor(cursor)
        field.ensureCursorVisible()
