import gc
import threading

from PySide6.QtCore import QObject

from scratch_judge_gui.gui.widgets.garbage import collect_between_events


def test_garbage_that_another_thread_makes_is_freed_on_the_windows_thread(qtbot):
    freed_on = []

    class Ring:
        def __del__(self):
            freed_on.append(threading.current_thread())

    def make_garbage():
        for _ in range(5000):
            ring = Ring()
            ring.itself = ring

    gc.enable()
    collect_between_events(_owner := QObject())
    (thread := threading.Thread(target=make_garbage)).start()
    thread.join()
    qtbot.waitUntil(lambda: len(freed_on) == 5000, timeout=60_000)
    assert set(freed_on) == {threading.main_thread()}
