"""What the build decides for itself, without running PyInstaller."""

import json
import stat
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from PIL import Image

import bundle
import contents
import libraries

WHOLE = [
    r"_internal\PySide6\translations\qtbase_zh_CN.qm",
    r"_internal\lrviz\locale\zh_CN\LC_MESSAGES\lrviz.mo",
    r"_internal\ziamath\fonts\STIXTwoMath-Regular.ttf",
    r"_internal\latex2mathml\unimathsymbols.txt",
    r"_internal\PySide6\Qt6Core.dll",
    r"_internal\PySide6\QtSvg.pyd",
    r"_internal\PySide6\plugins\platforms\qwindows.dll",
    "_internal/PySide6/Qt/plugins/platforms/libqoffscreen.so",
    "_internal/PySide6/Qt/lib/libQt6XcbQpa.so.6",
    "_internal/chardet/models/models.bin",
    "_internal/scipy/optimize/_linprog.pyc",
]


@pytest.fixture(scope="module")
def needed():
    return libraries.needed(bundle.ROOT)


def test_what_is_needed_stays_and_passes():
    assert [file for file in WHOLE if not contents.is_used(file)] == []
    assert contents.faults(WHOLE) == []


@pytest.mark.parametrize(
    "file",
    [
        r"PySide6\opengl32sw.dll",
        r"PySide6\translations\qtbase_de.qm",
        r"PySide6\plugins\imageformats\qtiff.dll",
        "PySide6/Qt/lib/libQt6Network.so.6",
        "libQt6EglFsKmsSupport.so.6",
        "pyreadstat/_readstat_parser.c",
    ],
)
def test_what_is_unused_is_left_out(file):
    assert not contents.is_used(file)


@pytest.mark.parametrize(
    "file",
    [
        "PySide6/Qt6QuickTimeline.dll",
        "PySide6/QtCharts.abi3.so",
        "PySide6/Qt/lib/libQt6WaylandCompositor.so.6",
        "PySide6/Qt/lib/QtVirtualKeyboard.framework",
        "libreadline.so.8",
    ],
)
def test_a_gpl_only_part_is_a_fault(file):
    assert contents.faults([*WHOLE, file]) == [f"{file} may be under the GPL only."]


def test_a_missing_translation_is_a_fault():
    assert contents.faults(WHOLE[1:]) == ["qtbase_zh_CN.qm is missing."]


def test_a_catalogue_keeps_its_place(tmp_path):
    folder = Path("lrviz/locale/zh_CN/LC_MESSAGES")
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "lrviz.mo").touch()
    assert contents.catalogues(tmp_path) == [(str(tmp_path / folder / "lrviz.mo"), str(folder))]


def test_only_the_dependencies_and_theirs_are_taken(needed):
    foreign = set(libraries.foreign_modules(needed))
    assert {"matplotlib", "sklearn", "odf", "pytest"} <= foreign
    assert foreign.isdisjoint({"lrviz", "PySide6", "shiboken6", "PIL", "ziafont", "latex2mathml", "dateutil"})


@pytest.mark.parametrize(
    ("field", "faults"),
    [
        ("License-Expression: GPL-3.0-only", ["some is under the GPL only."]),
        ("License: GPL-2.0-only OR AGPL-3.0-only", ["some is under the GPL only."]),
        ("Classifier: License :: OSI Approved :: GNU General Public License (GPL)", ["some is under the GPL only."]),
        ("License: LGPL-3.0-only OR GPL-3.0-only", []),
        ("Summary: Something", ["some states no licence."]),
    ],
)
def test_a_librarys_licence_is_checked(tmp_path, field, faults):
    (tmp_path / "METADATA").write_text(f"Name: some\n{field}\n", encoding="utf-8")
    assert libraries.faults([metadata.Distribution.at(tmp_path)]) == faults


def test_every_library_comes_with_its_licence(needed, tmp_path):
    assert libraries.faults(needed) == []
    folder = tmp_path / "licences"
    libraries.write_licences(needed, folder)
    without_text = {library.name for library in needed} - {path.name.removesuffix(".txt") for path in folder.iterdir()}
    assert without_text <= {"PySide6_Essentials", "shiboken6"}
    assert "LESSER GENERAL PUBLIC LICENSE" in (folder / "LGPL-3.0.txt").read_text(encoding="utf-8")
    assert "Python Software Foundation" in (folder / "Python.txt").read_text(encoding="utf-8")
    assert f"numpy {metadata.version('numpy')}: BSD" in (folder / "README.txt").read_text(encoding="utf-8")
    assert ": MIT; copyright Johann Tuffe" in (folder / "python-calamine" / "crates.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(("terms", "faults"), [("(Unlicense OR MIT) AND Zlib", 0), ("MIT AND MPL-2.0", 1)])
def test_a_crate_needs_the_text_of_its_licence(needed, monkeypatch, terms, faults):
    monkeypatch.setattr(libraries, "crates_in", lambda _library: {"some 1.0": (terms, "Someone")})
    assert len(libraries.faults(needed[:1])) == faults


def test_the_conda_packages_in_the_bundle_bring_their_licences(tmp_path):
    (tmp_path / "conda-meta").mkdir()
    for name in ("taken", "left", "cleaned"):
        record = {"name": name, "files": [f"Library/bin/{name}.dll"], "link": {"source": str(tmp_path / name)}}
        (tmp_path / "conda-meta" / f"{name}.json").write_text(json.dumps(record), encoding="utf-8")
        if name != "cleaned":
            (tmp_path / name / "info" / "licenses").mkdir(parents=True)
            (tmp_path / name / "info" / "licenses" / "COPYING").touch()
    missing = libraries.write_system_licences({"taken.dll", "cleaned.dll"}, tmp_path / "out", tmp_path)
    assert list((tmp_path / "out").glob("*/*")) == [tmp_path / "out" / "taken" / "COPYING"]
    assert missing == ["The licence of cleaned is not on this computer; reinstall that package."]


@pytest.mark.skipif(sys.platform == "win32", reason="a Windows bundle has no links")
def test_the_zip_keeps_links(tmp_path):
    (tmp_path / "lrviz").mkdir()
    (tmp_path / "lrviz" / "library").write_bytes(b"code")
    (tmp_path / "lrviz" / "link").symlink_to("library")
    bundle.write_zip(tmp_path / "lrviz", tmp_path / "lrviz.zip")
    with zipfile.ZipFile(tmp_path / "lrviz.zip") as zipped:
        assert (zipped.read("lrviz/library"), zipped.read("lrviz/link")) == (b"code", b"library")
        assert stat.S_ISLNK(zipped.getinfo("lrviz/link").external_attr >> 16)


@pytest.mark.usefixtures("qapp")
def test_the_icon_is_the_windows_own_in_small_and_large(tmp_path):
    bundle.write_icon(tmp_path / "lrviz.ico")
    with Image.open(tmp_path / "lrviz.ico") as icon:
        assert {(16, 16), (32, 32), (256, 256)} <= icon.info["sizes"]
        assert icon.getpixel((69, 80)) == (0x4F, 0xA3, 0xFF, 255)
        assert icon.getpixel((0, 0))[3] == 0
