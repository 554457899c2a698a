"""The bytes that a survey's metadata came from. A file's times can stay the same when these change."""

import hashlib
import struct
from base64 import b64decode, b64encode
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

_RANGE = struct.Struct("<QI")
_MOST_RANGES = 2500


@dataclass(frozen=True)
class Excerpt:
    """Parts of a file, and a hash of what they held."""

    ranges: str
    """Offsets and lengths, packed and in base 64."""
    content_hash: str

    def is_in(self, path: Path) -> bool:
        """Whether the file holds the same bytes there now."""
        try:
            with path.open("rb", buffering=0) as file:
                reader = Reader(file)
                for offset, length in _RANGE.iter_unpack(b64decode(self.ranges)):
                    reader.read(offset, length)
        except (OSError, ValueError, struct.error):
            return False
        return reader.excerpt() == self


class Reader:
    """Reads parts of a file, and notes the first few thousand."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._ranges: list[bytes] = []
        self._hash = hashlib.sha256()

    def read(self, offset: int, length: int) -> bytes:
        """Fewer bytes, where the file ends sooner."""
        self._file.seek(offset)
        data = self._file.read(length)
        if len(self._ranges) < _MOST_RANGES:
            self._ranges.append(_RANGE.pack(offset, length))
            self._hash.update(data)
        return data

    def excerpt(self) -> Excerpt:
        """What has been read so far."""
        return Excerpt(b64encode(b"".join(self._ranges)).decode(), self._hash.hexdigest()[:32])
