"""Writes made-up files."""

from pathlib import Path


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Each under its relative path."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
