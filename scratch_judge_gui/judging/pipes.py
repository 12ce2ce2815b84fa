"""Whole messages through a pipe. Each is its length and then its bytes."""

import struct
from typing import IO

_LENGTH = struct.Struct("<Q")
_GREETING = b"scratch-judge worker ready\n"


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(_LENGTH.pack(len(message)))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Raises `EOFError` when the other side is gone."""
    (length,) = _LENGTH.unpack(_read_exactly(pipe, _LENGTH.size))
    return _read_exactly(pipe, length)


def greet(pipe: IO[bytes]) -> None:
    pipe.write(_GREETING)
    pipe.flush()


def await_greeting(pipe: IO[bytes]) -> None:
    """Skips whatever was printed while Python started, by a `sitecustomize` for instance."""
    if not any(line.endswith(_GREETING) for line in pipe):
        raise EOFError


def _read_exactly(pipe: IO[bytes], length: int) -> bytes:
    data = pipe.read(length)
    if len(data) < length:
        raise EOFError
    return data
