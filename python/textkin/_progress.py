"""A line on standard error while the work is long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Listener: TypeAlias = Callable[[str, float | None], object]
Progress: TypeAlias = bool | Listener

QUIET_SECONDS = 2.0


@contextmanager
def listening(progress: Progress) -> Iterator[Listener]:
    if callable(progress):
        yield progress
        return
    start, shown = time.monotonic(), ""
    is_wanted = progress and sys.stderr is not None
    # A log cannot take a line back, so it gets one for each stage.
    is_live = is_wanted and (sys.stderr.isatty() or "ipykernel" in sys.modules)

    def write(text: str) -> None:
        print(text, end="", file=sys.stderr, flush=True)

    def show(stage: str, share: float | None) -> None:
        nonlocal shown
        line = f"textkin: {stage}"
        if is_live and share is not None:
            line += f" {share:.0%}"
        if is_wanted and line != shown and time.monotonic() - start > QUIET_SECONDS:
            write(f"\r{line.ljust(len(shown))}" if is_live else f"{line}\n")
            shown = line

    try:
        yield show
    finally:
        if is_live and shown:
            write(f"\r{' ' * len(shown)}\r")
