"""A worker process: it takes a task and then its items on standard input, and answers on standard output."""

import os
import pickle
import signal
import sys
import threading
import time

import psutil

from wrangler_core.values.log_file import log_to_file


def _exit_with(parent: psutil.Process) -> None:
    while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.2)


def _watch(parent_id: int) -> None:
    try:
        _exit_with(psutil.Process(parent_id))
    finally:
        os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C means
    threading.Thread(target=_watch, args=[int(sys.argv[1])], daemon=True).start()
    # A library that prints must not spoil the answers.
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        log_to_file()
        task = pickle.load(sys.stdin.buffer)
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            pickle.dump(task(pickle.load(sys.stdin.buffer)), answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()


if __name__ == "__main__":
    main()
