"""Builds dist/lrviz-VERSION-SYSTEM.zip, a folder that runs on this kind of system without Python."""

import importlib.util
import sys
import sysconfig
import zipfile
from pathlib import Path

import contents
import libraries

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"


def main() -> None:
    if importlib.util.find_spec("PyInstaller") is None:
        sys.exit('PyInstaller is missing; run: python -m pip install ".[bundle]"')
    sys.path.insert(0, str(ROOT))  # this source is bundled, whichever lrviz is installed
    import PyInstaller.__main__

    from lrviz import __version__

    needed = libraries.needed(ROOT)
    stop_on(libraries.faults(needed))
    BUILD.mkdir(exist_ok=True)
    if sys.platform == "win32":
        from PySide6.QtGui import QGuiApplication

        _application = QGuiApplication([])  # a pixmap needs one
        write_icon(BUILD / "lrviz.ico")
    recipe = ROOT / "packaging" / "lrviz.spec"
    PyInstaller.__main__.run([str(recipe), "--noconfirm", "--clean", f"--workpath={BUILD}", f"--distpath={DIST}"])
    folder = DIST / "lrviz"
    libraries.write_licences(needed, folder / "licences")
    # The system's libraries lie at the top, beside links to those of the wheels.
    binaries = {file.name for file in (folder / "_internal").iterdir() if file.is_file() and not file.is_symlink()}
    stop_on(libraries.write_system_licences(binaries, folder / "licences" / "system"))
    stop_on(contents.faults(str(file.relative_to(folder)) for file in folder.rglob("*")))
    name = f"lrviz-{__version__}-{sysconfig.get_platform()}"
    archive = DIST / f"{name}.zip"
    write_zip(folder, archive)
    print(f"Built dist/{archive.name} ({archive.stat().st_size / 1e6:.0f} MB).")


def write_zip(folder: Path, archive: Path) -> None:
    """Links stay links: followed, they would put a second copy of Qt into the bundle."""
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as zipped:
        for file in sorted(folder.rglob("*")):
            name = file.relative_to(folder.parent).as_posix()
            if file.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = file.lstat().st_mode << 16
                zipped.writestr(link, str(file.readlink()))
            else:
                zipped.write(file, name)


def stop_on(faults: list[str]) -> None:
    if faults:
        sys.exit("\n".join(["The bundle was not built.", *faults]))


def write_icon(path: Path) -> None:
    from PIL import Image

    from lrviz.ui.painting.icons import icon
    from lrviz.ui.theme import LIGHT

    Image.fromqpixmap(icon("app", LIGHT, 256).pixmap(256)).save(path)  # Pillow adds the smaller sizes


if __name__ == "__main__":
    main()
