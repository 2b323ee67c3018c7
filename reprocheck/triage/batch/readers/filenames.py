"""Tells from a submitted file's name what it is, and whose."""

import os
import re
import zipfile
from pathlib import Path
from typing import TypeAlias

from reprocheck.sources.links import has_archive_suffix
from reprocheck.sources.programs import is_program

# What is left of a name without the words for its role: ("conf", "12") of `conf-paper012.pdf` and `conf_12_code.zip`.
Key: TypeAlias = tuple[str, ...]

CODE = re.compile(r"codes?|src|sources?|repos?|repository|software|art[ie]facts?")
SUPPLEMENT = re.compile(r"supp|suppl\w*|appendi(?:x|ces)|si")
_OTHER_ROLE = re.compile(r"papers?|pdfs?|zips?|main|final|manuscript|submissions?|camera|ready|materials?|files?")


def visible(folder: Path) -> list[Path]:
    """Nothing for a folder that cannot be listed, or that is a workspace."""
    if not os.access(folder, os.R_OK | os.X_OK) or (folder / "workspace.json").exists():
        return []
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX", "~$")))


def is_archive(path: Path) -> bool:
    return has_archive_suffix(path.name)


def may_hold_code(path: Path) -> bool:
    """False for a ZIP with no program and no archive in it, such as one of videos. The audit reports a broken one."""
    try:
        with zipfile.ZipFile(path) as archive:
            return any(is_program(name) or has_archive_suffix(name) for name in archive.namelist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return True


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def shown(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()


def stem_of(path: Path, folder: Path) -> str:
    return re.sub(r"\.(?:pdf|zip|tgz|tbz2?|txz|tar(?:\.\w+)?)$", "", shown(path, folder), flags=re.IGNORECASE)


def _words(name: str) -> list[str]:
    return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", name.casefold())]


def has_role(role: re.Pattern[str], path: Path, folder: Path) -> bool:
    return any(map(role.fullmatch, _words(stem_of(path, folder))))


def key_of(name: str) -> Key:
    roles = (CODE, SUPPLEMENT, _OTHER_ROLE)
    return tuple(word for word in _words(name) if not any(role.fullmatch(word) for role in roles))
