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
    stop_on(contents.faults(str(file.relative_to(folder)) for file in folder.rglob("*")))
    name = f"lrviz-{__version__}-{sysconfig.get_platform()}"
    archive = DIST / f"{name}.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as zipped:
        for file in sorted(folder.rglob("*")):
            zipped.write(file, file.relative_to(DIST))
    print(f"Built dist/{archive.name} ({archive.stat().st_size / 1e6:.0f} MB).")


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
