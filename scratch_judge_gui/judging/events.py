"""Events that are kept, so that a listener added late misses nothing."""

import threading
from collections.abc import Callable
from typing import Any


class Channel:
    """One kind of event. Each listener gets each value once, in order, and never from two threads at a time."""

    def __init__(self) -> None:
        self._history: list[object] = []
        self._subscriptions: list[_Subscription] = []

    def subscribe(self, listener: Callable[[Any], object], once: bool) -> None:
        subscription = _Subscription(listener, once)
        self._subscriptions.append(subscription)
        subscription.catch_up(self._history)

    def emit(self, value: object) -> None:
        self._history.append(value)
        for subscription in tuple(self._subscriptions):
            subscription.catch_up(self._history)


class _Subscription:
    def __init__(self, listener: Callable[[Any], object], once: bool) -> None:
        self._listener = listener
        self._once = once
        self._delivered = 0
        self._lock = threading.Lock()

    def catch_up(self, history: list[object]) -> None:
        with self._lock:
            while self._delivered < len(history) and not (self._once and self._delivered):
                self._delivered += 1
                try:
                    self._listener(history[self._delivered - 1])
                except (Exception, SystemExit):
                    import logging  # Slow to import.

                    logging.getLogger(__name__).exception("A listener failed. Judging goes on.")
