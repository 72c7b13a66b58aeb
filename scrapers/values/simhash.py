"""SimHash: a fingerprint that changes little when its text changes little."""

import re

import numpy as np

_SHINGLE, _SHORTEST = 4, 30
_NOT_WORD = re.compile(r"[\W_]+")


def simhash(text: str) -> int | None:
    """64 bits that differ little for texts that differ little. None for a text too short to judge.

    The features are runs of four characters, so Chinese needs no word splitting.
    """
    codes = np.frombuffer(_NOT_WORD.sub("", text.casefold()).encode("utf-32-le"), dtype="<u4").astype(np.uint64)
    if len(codes) < _SHORTEST:
        return None
    features = codes[: 1 - _SHINGLE].copy()
    for offset in range(1, _SHINGLE):
        features = features * np.uint64(0x100000001B3) + codes[offset : offset + len(features)]
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):  # SplitMix64's mixing
        features = (features ^ (features >> np.uint64(shift))) * np.uint64(factor)
    features.sort()
    distinct = features[np.append(True, features[1:] != features[:-1])].astype("<u8")
    ones = np.unpackbits(distinct.view(np.uint8)).reshape(-1, 64).sum(axis=0, dtype=np.uint32)
    return int.from_bytes(np.packbits(ones * 2 > len(distinct)).tobytes())
