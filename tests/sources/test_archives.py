import errno
import io
import os
import random
import tarfile
import zipfile
from pathlib import Path

import pytest

from reprocheck.sources import Limits, Retrieval

CODE = {"name/train.py": b"train", "name/data/rows.bin": random.Random(0).randbytes(3000)}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


def tarred(files, compression="", special=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, kind, target in special:
            info = tarfile.TarInfo(name)
            info.type, info.linkname = kind, target
            archive.addfile(info)
        for name, contents in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(contents)
            archive.addfile(info, io.BytesIO(contents))
    return buffer.getvalue()


def with_central_field(archive, offset, value):
    """A zip with one byte of its first directory record changed."""
    at = archive.index(b"PK\x01\x02") + offset
    return archive[:at] + bytes([value]) + archive[at + 1 :]


@pytest.fixture
def saved(make_folder):
    return lambda contents: str(make_folder({"archive": contents}) / "archive")


@pytest.mark.parametrize("kind", ["zip", "", "gz", "bz2", "xz"])
def test_every_format_on_disk_and_by_url(kind, retrieval, saved, server):
    archive = zipped(CODE) if kind == "zip" else tarred(CODE, kind)
    references = [saved(archive), server.add("code.zip", archive), server.add("download", archive)]
    snapshots = [retrieval.repository(reference) for reference in references]
    assert {snapshot.files for snapshot in snapshots} == {("data/rows.bin", "train.py")}
    assert [snapshot.url for snapshot in snapshots] == [None, *references[1:]]
    assert snapshots[0].read("train.py") == b"train"


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["top/a.py", "__MACOSX/top/._a.py", ".DS_Store"], ("a.py",)),
        (["top/src/a.py"], ("src/a.py",)),
        (["./top/a.py"], ("a.py",)),
        (["top\\src\\a.py", "top\\b.py"], ("b.py", "src/a.py")),
        (["a.py"], ("a.py",)),
        (["one/a.py", "two/a.py"], ("one/a.py", "two/a.py")),
        (["src/a.py", ".git/config"], ("src/a.py",)),
        ([], ()),
    ],
)
def test_one_top_folder_is_stripped(names, expected, retrieval, saved):
    assert retrieval.repository(saved(zipped(dict.fromkeys(names, b"")))).files == expected


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_members_that_cannot_be_placed_are_listed(pack, retrieval, saved, tmp_path):
    bad = ["../up.py", f"{tmp_path}/absolute.py", "C:/drive.py", "train.py/below.py", "d/" * 200 + "x", "n" * 300]
    snapshot = retrieval.repository(saved(pack(dict.fromkeys(["train.py", *bad], b""))))
    assert snapshot.files == ("train.py",)
    assert {entry.what for entry in snapshot.not_checked} == set(bad)
    assert not (tmp_path / "absolute.py").exists()
    assert not (snapshot.root.parent / "up.py").exists()


def test_nothing_is_written_through_a_link(retrieval, saved, tmp_path):
    special = [
        ("top/soft", tarfile.SYMTYPE, str(tmp_path)),
        ("top/hard", tarfile.LNKTYPE, "top/soft"),
        ("top/pipe", tarfile.FIFOTYPE, ""),
    ]
    snapshot = retrieval.repository(saved(tarred({"top/soft/x.py": b""}, special=special)))
    assert [entry.what for entry in snapshot.not_checked] == ["hard", "pipe", "soft"]
    assert list(tmp_path.iterdir()) == []


def test_of_two_members_with_one_name_the_last_is_read(retrieval, saved):
    snapshot = retrieval.repository(saved(tarred({"a.py": b"old", "./a.py": b"new"})))
    assert snapshot.read("a.py") == b"new"
    assert [entry.what for entry in snapshot.not_checked] == ["a.py"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_encoded(encoding, retrieval, saved):
    name = "café.py".encode(encoding)
    archive = zipped({"x" * len(name): b""}).replace(b"x" * len(name), name)
    assert retrieval.repository(saved(archive)).files == ("café.py",)


def test_a_name_that_is_not_utf8_is_listed_printably(retrieval, saved):
    snapshot = retrieval.repository(saved(tarred({"a.py": b"", "caf\udce9.py": b""})))
    assert (snapshot.files, snapshot.not_checked[0].what) == (("a.py",), r"caf\xe9.py")


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EDQUOT])
def test_a_full_disk_or_quota_is_not_blamed_on_the_archive(number, retrieval, saved, refusal, monkeypatch):
    def write_bytes(path, content):
        raise OSError(number, os.strerror(number))

    archive = saved(zipped(CODE))
    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    assert os.strerror(number) in refusal(retrieval.repository, archive)


UNUSABLE = {
    "cut zip": (zipped(CODE)[:-30], "broken"),
    "cut tar.gz": (tarred(CODE, "gz")[:-4], "broken"),
    "cut tar.bz2": (tarred(CODE, "bz2")[:-30], "broken"),
    "cut tar.xz": (tarred(CODE, "xz")[:-30], "broken"),
    "tar cut in a file": (tarred(CODE)[:2000], "broken"),
    "tar cut between files": (tarred(CODE)[:1024], "broken"),
    "encrypted zip": (with_central_field(zipped(CODE), 8, 1), "encrypted"),
    "deflate64 zip": (with_central_field(zipped(CODE), 10, 9), "unsupported compression"),
    "text": (b"print()", "neither a git repository nor a zip or tar"),
    "pdf": (b"%PDF-1.7", "is a PDF"),
}


@pytest.mark.parametrize("case", UNUSABLE)
def test_unusable_archives(case, retrieval, saved, refusal):
    contents, cause = UNUSABLE[case]
    assert cause in refusal(retrieval.repository, saved(contents))


@pytest.mark.parametrize("pack", [zipped, tarred, lambda files: tarred(files, "xz")])
@pytest.mark.parametrize(("limits", "cause"), [(Limits(unpacked_bytes=5000), "size cap"), (Limits(files=2), "2 files")])
def test_caps(pack, limits, cause, saved, refusal):
    with Retrieval(limits=limits) as retrieval:
        assert cause in refusal(retrieval.repository, saved(pack(dict.fromkeys("abc", bytes(2000)))))
