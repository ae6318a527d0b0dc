# PyInstaller's recipe, which bundle.py runs: two programs that share one folder of libraries.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import contents
import libraries

root = Path(SPECPATH).parent
window, command_line = root / "packaging" / "start_window.py", root / "lrviz" / "__main__.py"
found = Analysis(
    [str(window), str(command_line)],
    pathex=[str(root)],
    datas=[
        *contents.catalogues(root),
        *(file for package in ("ziamath", "ziafont", "latex2mathml") for file in collect_data_files(package)),
    ],
    # Compiled modules import these, where PyInstaller cannot see it.
    hiddenimports=[*collect_submodules("chardet"), *collect_submodules("pyreadstat")],
    excludes=[*contents.UNUSED_MODULES, *libraries.foreign_modules(libraries.needed(root))],
    optimize=2,  # docstrings take megabytes
    noarchive=True,  # or each program would hold its own copy of every module
)


def program(name, script, console):
    other = command_line if script == window else window
    return EXE(
        PYZ(found.pure),
        [entry for entry in found.scripts if Path(entry[1]) != other],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(root / "build" / "lrviz.ico") if sys.platform == "win32" else None,
    )


COLLECT(
    program("lrviz", window, console=False),
    program("lrviz-cli", command_line, console=True),
    [entry for entry in found.binaries + found.datas if contents.is_used(entry[0])],
    name="lrviz",
)
