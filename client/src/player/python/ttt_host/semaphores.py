"""Lets `multiprocessing` work for a confined player.

Its locks are files in /dev/shm, which all processes share, and which is closed to such a player.
Workers that are forked can share a lock without a name just as well.
"""

from __future__ import annotations

import importlib
import mmap
from typing import Any

# More than a `sem_t` takes on any system.
SEMAPHORE_BYTES = 256


def keep_semaphores_in_memory() -> None:
    native: Any = importlib.import_module("_multiprocessing")
    named_semaphore = native.SemLock
    # The memory must last as long as its semaphore, which holds only an address.
    in_use: list[object] = []

    class UnnamedSemaphore:
        SEM_VALUE_MAX = named_semaphore.SEM_VALUE_MAX

        def __new__(cls, kind: int, value: int, maximum: int, *_name: object) -> Any:
            # Few players get here, and it is slow to import.
            import ctypes

            memory = ctypes.c_char.from_buffer(mmap.mmap(-1, SEMAPHORE_BYTES))
            in_use.append(memory)
            is_shared = 1
            ctypes.CDLL(None).sem_init(ctypes.byref(memory), is_shared, value)
            return named_semaphore._rebuild(ctypes.addressof(memory), kind, maximum, None)

    native.SemLock = UnnamedSemaphore
