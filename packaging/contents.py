"""Which files go into the bundle, and the check that the finished folder holds the right ones."""

import re
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

UNUSED_MODULES = [
    *("readline", "dbm"),  # these would bring GPL-only libraries
    *("tkinter", "curses", "sqlite3", "ssl", "_ssl", "_hashlib", "pydoc_data"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "pyqtgraph.opengl", "pyqtgraph.examples"),
    *("PIL.AvifImagePlugin", "PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
]
_UNUSED_FILES = re.compile(
    r"""/opengl32sw\.dll$
    | /translations/(?!qtbase_zh_CN\.qm$)
    | /plugins/(imageformats|iconengines|generic|styles|tls|networkinformation|egldeviceintegrations|platformthemes)/
    | /plugins/platforms/(lib)?q(direct2d|minimal|minimalegl|eglfs|linuxfb|vnc|vkkhrdisplay)\.
    | qtvirtualkeyboardplugin
    | /(lib)?Qt6?(Network|EglF[Ss]\w*)\b
    | /pyqtgraph/colors/maps/
    | \.(pyi|pyx|pxd|c|h|lib)$""",
    re.VERBOSE,
)
# Some of Qt's other modules are under the GPL only, so a new one is looked up before it is added here.
# pyqtgraph imports the two for OpenGL, though nothing draws with them.
_LGPL_QT = re.compile(r"Core|Gui|Widgets|Svg|OpenGL|OpenGLWidgets|DBus|XcbQpa|Wayland(Client|Egl\w+)|WlShell\w+")
_QT_MODULE = re.compile(r"/(?:lib)?Qt6?([A-Z]\w+)\.(?:dll|so|pyd|abi3|framework)")
_GPL_ONLY = re.compile(r"/(lib)?(readline|gdbm|qtvirtualkeyboard)[^/]*\.(so|dll|dylib)")
_ESSENTIAL = [
    *("/qtbase_zh_CN.qm", "/lrviz/locale/zh_CN/LC_MESSAGES/lrviz.mo"),
    *("/STIXTwoMath-Regular.ttf", "/latex2mathml/unimathsymbols.txt"),
]


def catalogues(root: Path) -> list[tuple[str, str]]:
    """Each file of lrviz's translations, and its folder in the bundle."""
    return [(str(file), str(file.parent.relative_to(root))) for file in sorted(root.glob("lrviz/locale/**/*.?o"))]


def is_used(file: str) -> bool:
    return not _UNUSED_FILES.search(_with_slashes(file))


def faults(files: Iterable[str]) -> list[str]:
    """Why a folder of these files must not be handed out."""
    paths = [_with_slashes(file) for file in files]
    missing = [name for name in _ESSENTIAL if not any(path.endswith(name) for path in paths)]
    return [
        *(f"{name[1:]} is missing." for name in missing),
        *(f"{path[1:]} may be under the GPL only." for path in paths if _may_be_gpl_only(path)),
    ]


def _may_be_gpl_only(path: str) -> bool:
    if module := _QT_MODULE.search(path):
        return not _LGPL_QT.fullmatch(module[1])
    return bool(_GPL_ONLY.search(path))


def _with_slashes(file: str) -> str:
    return "/" + PureWindowsPath(file).as_posix()
