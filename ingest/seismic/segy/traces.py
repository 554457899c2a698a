"""Finds the traces of a SEG-Y file, and reads their headers and their bytes."""

import math
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.ingest.seismic.excerpt import Reader
from tieout.ingest.seismic.segy.binary import FORMAT, SAMPLE_BYTES, SAMPLE_COUNT, BinaryHeader, unpack

MOST_TRACES_SCANNED = 50_000
_LABEL, _RECORD, _HEADERS, _TRACE_HEADER = 128, 3200, 3600, 240
_MOST_RECORDS = 2000
"""Extended text headers and trailers that are looked at."""
_SPOT_CHECKS = 200


@dataclass(frozen=True)
class Field:
    """A number in a trace's headers. Bytes from 241 are those of revision 2's first extension."""

    byte: int
    code: str = "i"
    """Of `struct`, or `ibm`."""
    override: "Field | None" = None
    """A wider field, which counts instead where it is not 0."""


OWN_COUNT = Field(115, "H", Field(240 + 137, "I"))
_OWN_EXTRA_HEADERS = Field(240 + 157, "H")


@contextmanager
def open_segy(path: Path) -> Iterator["SegyFile"]:
    """Raises `InputError` unless the file is SEG-Y and whole."""
    with path.open("rb", buffering=0) as file:
        yield SegyFile(Reader(file), path.stat().st_size)


def spots(count: int) -> list[int]:
    """Traces from all over the file, at no fixed stride."""
    return sorted({0, count - 1, *(int(index * 0.6180339887 % 1 * count) for index in range(_SPOT_CHECKS))})


class SegyFile:
    """Traces are numbered from 0. Where all have one length, only a few hundred are looked at to find them."""

    def __init__(self, reader: Reader, size: int) -> None:
        self.reader, self.size = reader, size
        head = reader.read(0, _LABEL + _HEADERS)
        label = _LABEL if re.match(rb".{4}S[YD]\d\.\dRECORD", head, re.DOTALL) else 0
        if size < label + _HEADERS:
            raise InputError(f"it is truncated or not a SEG-Y file (it has {size:,} bytes; the headers need 3,600)")
        self.text_header = head[label : label + _RECORD]
        self.binary_header = head[label + _RECORD : label + _HEADERS]
        self.binary = BinaryHeader(self.binary_header)
        if not self.binary.shown_order:
            raise InputError("it is not a SEG-Y file (bytes 3225-3226 name no sample format)")
        self.sample_format: int = self.binary.get(FORMAT)
        self._sample_bytes, self._extra_headers = SAMPLE_BYTES[self.sample_format], self.binary.extra_headers
        self._headers: dict[int, bytes] = {}
        self._body = label + _HEADERS
        self._starts, self.sample_count = self._find_traces()
        """The count is None where the traces differ in it."""
        self.count = len(self._starts)

    def value(self, trace: int, field: Field) -> float:
        """0 for a field of an extension that the file does not have."""
        return self._value(self._starts[trace], field)

    def samples(self, trace: int, only: int | None = None) -> bytes:
        """A trace's samples as they are stored, or just the one with this index."""
        start = self._starts[trace]
        count, start = self.sample_count or self._own_count(start), start + self._header_bytes(start)
        if only is not None:
            count, start = 1, start + only * self._sample_bytes
        return self.reader.read(start, count * self._sample_bytes)

    def extended_text(self) -> str:
        """The extended text headers, as one text."""
        starts = range(self._body, self._starts[0] - _RECORD + 1, _RECORD)[:_MOST_RECORDS]
        return "".join(_as_text(self.reader.read(start, _RECORD)) for start in starts)

    def _value(self, start: int, field: Field) -> float:
        if field.override and (wide := self._value(start, field.override)):
            return wide
        if field.byte > _TRACE_HEADER and not self._extra_headers:
            return 0
        if (header := self._headers.get(start)) is None:
            if len(self._headers) > MOST_TRACES_SCANNED:
                self._headers.clear()
            length = _TRACE_HEADER * (2 if self._extra_headers else 1)
            header = self._headers[start] = self.reader.read(start, length).ljust(length, b"\0")
        if field.code == "ibm":
            word = unpack(header, field.byte - 1, "I", self.binary.order)
            return math.ldexp(-(word & 0xFFFFFF) if word >> 31 else word & 0xFFFFFF, 4 * (word >> 24 & 127) - 280)
        number: float = unpack(header, field.byte - 1, field.code, self.binary.order)
        return number if abs(number) < 2**63 else 0

    def _own_count(self, start: int) -> int:
        return int(self._value(start, OWN_COUNT) or self.binary.stated(SAMPLE_COUNT)[0])

    def _header_bytes(self, start: int) -> int:
        varies = self._extra_headers and not self.binary.has_fixed_length
        own = int(self._value(start, _OWN_EXTRA_HEADERS)) if varies else 0
        return _TRACE_HEADER * (1 + (own or self._extra_headers))

    def _find_traces(self) -> tuple[Sequence[int], int | None]:
        """Where each starts. Headers often misstate the sample count, so the one that fits the file counts."""
        firsts = self._first_traces()
        for first in firsts:
            if found := self._fitting(first):
                return found
        if (first := firsts[0]) == self.size:
            raise InputError("it is truncated or damaged (it holds no trace)")
        promised = self.binary.extended(3513, "Q")
        traces = f"{promised:,} traces" if promised else "whole traces"
        raise InputError(
            f"it is truncated or damaged (its {self.size:,} bytes do not hold {traces} from byte {first:,})"
        )

    def _first_traces(self) -> list[int]:
        """Where the first trace may start. A file of revision 0 may or may not mean its count of text headers."""
        if (offset := self.binary.extended(3521, "Q")) >= self._body:
            return [offset]
        records = self.binary.get(3505, "h")
        if records == -1 and self.binary.revision:
            for start in range(self._body, self.size, _RECORD)[: 20 * _MOST_RECORDS]:
                if re.match(r"\(\( *SEG *: *END *TEXT *\)\)", _as_text(self.reader.read(start, 40)), re.IGNORECASE):
                    return [start + _RECORD]
            raise InputError("it is truncated or damaged (its extended text headers have no end)")
        counted = self._body + _RECORD * max(records, 0)
        return [counted] if self.binary.revision or records <= 0 else [counted, self._body]

    def _fitting(self, first: int) -> tuple[Sequence[int], int | None] | None:
        if first >= self.size:
            return None
        ends, promised = self._ends(first), self.binary.extended(3513, "Q")
        stated = int(self.binary.stated(SAMPLE_COUNT)[0] or self.binary.get(3269, "I"))
        doubtful = None
        for count in sorted({stated, self._own_count(first)} - {0}):  # one long trace may be several short ones
            length = self._header_bytes(first) + count * self._sample_bytes
            whole = (self.size - first) // length
            fits = [(end - first) // length for end in ends if (end - first) % length == 0]
            traces = next((traces for traces in fits if traces >= promised), promised if promised <= whole else 0)
            starts = range(first, first + (traces or whole) * length, length)
            if starts and self._are_alike(starts):
                if traces:
                    return starts, count
                if whole > MOST_TRACES_SCANNED:  # it was cut short, and a walk would only take long to say so
                    return doubtful
            elif traces and count == stated:
                doubtful = starts, count
        if doubtful and (self.binary.has_fixed_length or self._is_likely(doubtful[0])):
            return doubtful
        return self._walk(first, ends, promised) or doubtful

    def _ends(self, first: int) -> list[int]:
        """Where the traces may end, the likeliest first."""
        trailers = self.binary.extended(3529, "i")
        if trailers >= 0:
            return [end] if (end := self.size - _RECORD * trailers) > first else []
        if self.binary.extended(3513, "Q"):
            return []
        ends = range(self.size, first, -_RECORD)[:_MOST_RECORDS]
        stanzas = [end for end in ends[:0:-1] if re.match(r"\(\( *\w+ *:", _as_text(self.reader.read(end, 40)))]
        return [*stanzas, *ends]

    def _are_alike(self, starts: range) -> bool:
        checked = [starts[index] for index in spots(len(starts))]
        return len({(self._own_count(start), self._header_bytes(start)) for start in checked}) == 1

    def _is_likely(self, starts: range) -> bool:
        """Whether a large file's traces have one length although their headers differ on it, as after a crop."""
        if len(starts) <= MOST_TRACES_SCANNED:
            return False
        counts = Counter(self._own_count(starts[index]) for index in spots(len(starts)))
        return counts.most_common(1)[0][1] > 0.9 * counts.total()

    def _walk(self, first: int, ends: list[int], promised: int) -> tuple[Sequence[int], int | None] | None:
        """Trace by trace, each by the length in its own header."""
        starts, counts, at = array("q"), set(), first
        while at < self.size and at not in ends[:1] and not (promised and len(starts) == promised):
            starts.append(at)
            counts.add(count := self._own_count(at))
            at += self._header_bytes(at) + count * self._sample_bytes
            if not count:
                return None
        is_whole = len(starts) == promised and at <= self.size if promised else at in ends
        return (starts, counts.pop() if len(counts) == 1 else None) if is_whole else None


def _as_text(record: bytes) -> str:
    """Each record may be EBCDIC or ASCII."""
    readings = record.decode("latin-1"), record.decode("cp037")
    return max(readings, key=lambda text: len(re.findall("[A-Za-z0-9 (]", text)))
