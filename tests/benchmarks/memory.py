from contextlib import suppress

import psutil


def family_memory(process):
    """The resident bytes of a process and of each of its children. One that has just ended is left out."""
    for each in [process, *process.children()]:
        with suppress(psutil.Error):
            yield each.memory_info().rss
