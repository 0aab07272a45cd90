"""Worker processes that end with their parent, however it ends."""

import os
import threading
import time

from joblib import Parallel


def parallel(n_jobs: int = -1, *, ordered: bool = True) -> Parallel:
    """joblib's `Parallel`, which hands out one job at a time and yields results as they come."""
    return Parallel(
        n_jobs,
        batch_size=1,
        return_as="generator" if ordered else "generator_unordered",
        initializer=_end_with,
        initargs=(os.getpid(),),
    )


def _end_with(parent: int) -> None:
    """A killed parent cannot tell its workers, so each watches for being adopted."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
