"""What is refused before any tool runs, and how files are named in a job's folder."""

import io
import os
import re
import stat
import tarfile
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lutsweep.cli.gathering import gather
from lutsweep.domain.jobs import File
from lutsweep.errors import InvalidRequestError
from lutsweep.reading.layout import as_uploaded, links, placed
from lutsweep.uploads import receiving
from lutsweep.uploads.receiving import MB, receive


def zipped(*entries):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in entries:
            archive.writestr(name, content)
    return "design.zip", packed.getvalue()


def tarred(name, kind=tarfile.REGTYPE, content=b""):
    packed, info = io.BytesIO(), tarfile.TarInfo(name)
    info.type, info.size, info.linkname = kind, len(content), "b.v"
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        archive.addfile(info, io.BytesIO(content))
    return "design.tar.gz", packed.getvalue()


def zip_link():
    info = zipfile.ZipInfo("a.v")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped((info, "b.v"))


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        (lambda: zipped(("rtl/../../a.v", "")), "leads out"),
        (lambda: zipped(("..\\a.v", "")), "leads out"),
        (lambda: tarred("/a.v"), "leads out"),
        (lambda: ("../a.v", b""), "leads out"),
        (lambda: ("a\nb.v", b""), "cannot be printed"),
        (lambda: ("a/" * 40 + "a.v", b""), "deeper than"),
        (zip_link, "is a link"),
        (lambda: tarred("a.v", tarfile.SYMTYPE), "is a link"),
        (lambda: tarred("a.v", tarfile.LNKTYPE), "is a link"),
        (lambda: zipped(*((f"{i}.v", "") for i in range(5001))), "more than 5,000 files"),
        (lambda: zipped(("a.v", bytes(17 * MB))), "larger than the limit"),
        (lambda: zipped(*((f"{i}.v", bytes(13 * MB)) for i in range(5))), "unpacks to more"),
        (lambda: tarred("a.v", content=bytes(65 * MB)), "unpacks to more"),
        (lambda: zipped(("a", ""), ("a/b.v", "")), "both a file and a folder"),
        (lambda: zipped(("a.v", "1"), ("./a.v", "2")), "two files named"),
        (lambda: ("a.zip", b"not a zip"), "cannot be unpacked"),
    ],
)
def test_an_unfit_upload_is_refused(sent, said):
    with pytest.raises(InvalidRequestError, match=said):
        receive([sent()])


def test_an_archive_is_judged_before_any_of_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(receiving, "_as_saved_on_linux", lambda _: pytest.fail("unpacked"))
    with pytest.raises(InvalidRequestError, match="leads out"):
        receive([zipped(("a.v", "fine"), ("../b.v", ""))])


def test_archives_as_people_make_them():
    entries = (
        ("my core/", ""),
        ("my core\\rtl\\a.v", "x\r\n"),
        ("__MACOSX/._a.v", "?"),
        ("my core/.git/x", ""),
    )
    assert (
        receive([zipped(*entries)])
        == receive([tarred("./core/rtl/a.v", content=b"x\n")])
        == {"rtl/a.v": b"x\n"}
    )


@given(st.sampled_from([zipped(("a/b.v", "module " * 9)), tarred("a.v", content=b"m")]), st.data())
def test_a_damaged_archive_is_read_or_refused(archive, data):
    name, content = archive[0], bytearray(archive[1])
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    with suppress(InvalidRequestError):
        assert all(len(found) < 100 for found in receive([(name, bytes(content))]).values())


NAMES = st.sampled_from(["a", "a b", "a%20b", "src", "-x", "é;'$*", "x...y", "r.hex", "a.v"])


@given(st.lists(st.lists(NAMES, min_size=1, max_size=3).map("/".join), min_size=1, max_size=5))
def test_any_name_is_placed_harmlessly(paths):
    places = [File(path=placed(path), digest="").path for path in paths]
    assert [as_uploaded(f"{place}:3: bad") for place in places] == [f"{p}:3: bad" for p in paths]
    assert all(
        re.fullmatch(r"[\w%./-]+", place, re.ASCII) and ".." not in place for place in places
    )
    for name, target in links(places).items():
        assert os.path.normpath(name.parent / target).startswith("src/")


def test_the_cli_sends_what_a_design_names_but_not_just_any_file(tmp_path):
    for path, text in {
        "rtl/a.v": '`include "../inc/a.vh"\n"table.txt" "../notes.txt" "../.env.hex"',
        "rtl/other.v": "",
        "rtl/table.txt": "",
        "inc/a.vh": "",
        "notes.txt": "",
        ".env.hex": "",
    }.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    gathered = gather([str(tmp_path / "rtl/a.v")], [])
    assert set(receive([(gathered.name, gathered.content)])) == {
        "rtl/a.v",
        "inc/a.vh",
        "rtl/table.txt",
    }
