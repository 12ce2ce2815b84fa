"""Collects Python's garbage between events, on the thread that paints.

Left alone, Python collects on any thread and at any moment. A widget that is freed like that may be in the middle of an
event, and Qt then crashes.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_LOOK_EVERY_MS = 100
# For each generation, how much must have happened in the one before. A full collection is a pause, so it is rare.
_DUE_AFTER = (700, 10, 50)


def collect_between_events(owner: QObject) -> None:
    gc.disable()
    timer = QTimer(owner, interval=_LOOK_EVERY_MS)
    timer.timeout.connect(_collect_if_due)
    timer.start()


def _collect_if_due() -> None:
    if due := [age for age, count in enumerate(gc.get_count()) if count > _DUE_AFTER[age]]:
        gc.collect(max(due))
