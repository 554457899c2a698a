"""Lists what lies under an input path, and tells the files that are no inputs."""

import errno
import os
import re
import stat
from dataclasses import dataclass, field
from pathlib import Path

from tieout.engine.project.location import SETTINGS_FILE
from tieout.engine.project.project import Project

HIDDEN = "it is hidden, or belongs to the system or an editor"

_SYSTEM_NAMES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "lost+found", "@eadir", "icon\r"}
_NOTES = re.compile(r"(readme|licen[cs]e|changelog|notice|copying)(\.(md|markdown|rst|html?)|([-_].*)?\.txt)?", re.I)
_LEFTOVERS = re.compile(
    r"(~|:zone\.identifier|sums|\.(bak|orig|swp|tmp|part|partial|crdownload|lock|log|md5|sha\d*|py|ipynb|sh|ps1|bat))$",
    re.I,
)


@dataclass
class Listing:
    """All that lies under one path of the settings."""

    files: list[Path] = field(default_factory=list)
    """The path itself, if it is no folder."""
    skipped: dict[Path, str] = field(default_factory=dict)
    """Files and folders that no loader would want, each with the reason."""
    unlisted: list[Path] = field(default_factory=list)
    """Folders that cannot be looked into."""
    is_missing: bool = False


def list_path(root: Path, project: Project) -> Listing:
    """Links are followed. The project's own settings, SQL, prompts, ledger and warehouse are left out."""
    try:
        if not stat.S_ISDIR(root.stat().st_mode):
            return Listing([root])
    except OSError as error:
        if os.path.lexists(root):
            return Listing([root])
        is_missing = error.errno in (errno.ENOENT, errno.ENOTDIR)
        return Listing(unlisted=[] if is_missing else [root], is_missing=is_missing)
    listing, seen = Listing(), set[str]()
    own = {os.path.realpath(project.path(path)) for _, path in project.settings.paths}
    for folder, subfolders, names in os.walk(
        root, followlinks=True, onerror=lambda error: listing.unlisted.append(Path(error.filename))
    ):
        here, real = Path(folder), os.path.realpath(folder)
        if real in seen:
            listing.skipped[here] = "it is a link to a folder that is read under another name"
        elif not os.access(folder, os.X_OK):
            listing.unlisted.append(here)
        elif real not in own:
            seen.add(real)
            listing.skipped |= {here / name: HIDDEN for name in subfolders if _is_hidden(name)}
            subfolders[:] = sorted(name for name in subfolders if not _is_hidden(name))
            for name in names:
                if reason := _why_skipped(name):
                    listing.skipped[here / name] = reason
                elif name != SETTINGS_FILE:
                    listing.files.append(here / name)
            continue
        subfolders.clear()
    return listing


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES


def _why_skipped(name: str) -> str | None:
    if _is_hidden(name):
        return HIDDEN
    if _NOTES.fullmatch(name):
        return "it describes its folder"
    if _LEFTOVERS.search(name):
        return "it is a backup, a log, a checksum, a script or an unfinished download"
    return None
