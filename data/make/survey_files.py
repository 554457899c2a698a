"""Writes a made-up survey as SEG-Y or as VDS."""

import math
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class MadeUpSurvey:
    """A small cube. No two of its axes, and no two parts of its grid, are alike."""

    cards: Sequence[str] = ()
    """Without their `C 1` prefixes."""
    inlines: range = range(101, 111, 2)
    crosslines: range = range(20, 27)
    sample_count: int = 12
    first_sample: int = 8
    interval: float = 4.0
    unit: str = "ms"
    origin: tuple[float, float] = (431_000.0, 6_348_000.0)
    inline_spacing: tuple[float, float] = (15.0, 20.0)
    crossline_spacing: tuple[float, float] = (10.0, -7.5)
    encoding: str = "cp037"
    little_endian: bool = False
    binary: Mapping[int, int] = field(default_factory=dict)
    """Two-byte fields of the binary header, by their first byte."""
    keys: Mapping[str, Any] = field(default_factory=dict)
    """More VDS metadata, by `category/name`. None leaves a key out."""

    def samples(self) -> NDArray[np.float32]:
        """By inline, crossline and sample."""
        shape = len(self.inlines), len(self.crosslines), self.sample_count
        return np.array((np.sin(np.arange(math.prod(shape)) * 0.7) * 900 + 40).round(), np.float32).reshape(shape)

    def text_header(self) -> bytes:
        """Forty cards."""
        cards = [*self.cards, *[""] * 40][:40]
        return "".join(f"C{number:2} {card}".ljust(80)[:80] for number, card in enumerate(cards, 1)).encode(
            self.encoding
        )

    def binary_header(self) -> bytes:
        """IEEE floats, in metres."""
        header = bytearray(400)
        fields = {3217: round(self.interval * 1000), 3221: self.sample_count, 3225: 5, 3255: 1, **self.binary}
        for byte, value in fields.items():
            struct.pack_into(f"{self._order}H", header, byte - 3201, value)
        return bytes(header)

    def write_segy(self, path: Path) -> Path:
        """Sorted by inline."""
        parts = [self.text_header(), self.binary_header()]
        for inline, line in zip(self.inlines, self.samples(), strict=True):
            for crossline, trace in zip(self.crosslines, line, strict=True):
                place = (
                    self.origin + inline * np.array(self.inline_spacing) + crossline * np.array(self.crossline_spacing)
                )
                header = bytearray(240)
                struct.pack_into(f"{self._order}h", header, 70, -100)
                timing = self.first_sample, self.sample_count, round(self.interval * 1000)
                struct.pack_into(f"{self._order}h4xHH", header, 108, *timing)
                struct.pack_into(f"{self._order}4i", header, 180, *(round(v * 100) for v in place), inline, crossline)
                parts += [bytes(header), trace.astype(f"{self._order}f4").tobytes()]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"".join(parts))
        return path

    def write_vds(self, path: Path) -> Path:
        """With the metadata that an import from SEG-Y leaves."""
        import openvds

        layout, channel = openvds.VolumeDataLayoutDescriptor, openvds.VolumeDataChannelDescriptor
        last = self.first_sample + self.interval * (self.sample_count - 1)
        axes = [openvds.VolumeDataAxisDescriptor(self.sample_count, "Sample", self.unit, self.first_sample, last)]
        for name, lines in (("Crossline", self.crosslines), ("Inline", self.inlines)):
            axes.append(openvds.VolumeDataAxisDescriptor(len(lines), name, "unitless", lines[0], lines[-1]))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        handle = openvds.create(
            str(path),
            "",
            layout(
                layout.BrickSize.BrickSize_32, 0, 0, 4, layout.LODLevels.LODLevels_None, layout.Options.Options_None
            ),
            axes,
            [channel(channel.Format.Format_R32, channel.Components.Components_1, "Amplitude", "", -800.0, 800.0)],
            self._metadata(openvds.MetadataContainer()),
        )
        accessor = openvds.getAccessManager(handle).createVolumeDataPageAccessor(
            openvds.DimensionsND.Dimensions_012, 0, 0, 8, openvds.IVolumeDataAccessManager.AccessMode.AccessMode_Create
        )
        samples = self.samples()
        for chunk in range(accessor.getChunkCount()):
            page = accessor.createPage(chunk)
            low, high = page.getMinMax()
            np.array(page.getWritableBuffer(), copy=False)[:] = samples[tuple(map(slice, low[2::-1], high[2::-1]))]
            page.release()
        accessor.commit()
        del page, accessor
        openvds.close(handle)
        return path

    @property
    def _order(self) -> str:
        return "<" if self.little_endian else ">"

    def _metadata(self, container: Any) -> Any:
        keys = {
            "SEGY/TextHeader": self.text_header(),
            "SEGY/BinaryHeader": self.binary_header(),
            "SEGY/Endianness": int(self.little_endian),
            "SEGY/DataSampleFormatCode": 5,
            "SurveyCoordinateSystem/Origin": self.origin,
            "SurveyCoordinateSystem/InlineSpacing": self.inline_spacing,
            "SurveyCoordinateSystem/CrosslineSpacing": self.crossline_spacing,
            "SurveyCoordinateSystem/Unit": "m",
            **self.keys,
        }
        kinds = {bytes: "BLOB", int: "Int", float: "Double", str: "String", tuple: "DoubleVector2"}
        for key, value in keys.items():
            if value is not None:
                getattr(container, f"setMetadata{kinds[type(value)]}")(*key.split("/"), value)
        return container
