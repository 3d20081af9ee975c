"""Prints the seconds that liblzma takes over a share of the ordered pairs of a folder's .txt files.

Usage: liblzma.py FOLDER SHARE SHARES, where the shares count from 0 and together cover all pairs.
"""

import lzma
import sys
import time
from pathlib import Path

LEAST_DICTIONARY = 4096


def compressed_size(data: bytes) -> int:
    """A raw LZMA stream at preset 6, with the least dictionary that spans the data."""
    dictionary = max(LEAST_DICTIONARY, 1 << (len(data) - 1).bit_length())
    filters = [{"id": lzma.FILTER_LZMA1, "preset": 6, "dict_size": dictionary}]
    return len(lzma.compress(data, format=lzma.FORMAT_RAW, filters=filters))


def seconds_for_rows(texts: list[bytes], rows: range) -> float:
    start = time.perf_counter()
    for row in rows:
        first = texts[row]
        compressed_size(first)
        for column, second in enumerate(texts):
            if row != column:
                compressed_size(first + second)
    return time.perf_counter() - start


if __name__ == "__main__":
    paths = sorted(Path(sys.argv[1]).glob("*.txt"))
    share = range(int(sys.argv[2]), len(paths), int(sys.argv[3]))
    print(seconds_for_rows([path.read_bytes() for path in paths], share))
