"""Keeps the process small after a large request, so that there is still room to open a picture."""

import ctypes
import platform

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
LARGE_BLOCK = 2**20


def give_back_large_blocks() -> None:
    """Left alone, glibc raises both thresholds as it sees large blocks, and each thread keeps up to 64 MB."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
        libc.mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK)
