"""The installed libraries that lrviz needs, and their licences."""

import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_KEPT_TEXTS = Path(__file__).parent / "licences"


def needed(root: Path) -> list[metadata.Distribution]:
    """The project's dependencies on this system, and theirs."""
    waiting = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    found: dict[str, metadata.Distribution] = {}
    while waiting:
        requirement = Requirement(waiting.pop())
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            library = metadata.distribution(requirement.name)
            if library.name not in found:
                found[library.name] = library
                waiting += library.requires or []
    return sorted(found.values(), key=lambda library: library.name.lower())


def foreign_modules(libraries: Sequence[metadata.Distribution]) -> list[str]:
    """Whatever else is installed. pandas alone would pull in matplotlib, openpyxl and more, if it found them."""
    ours = {library.name for library in libraries}
    owners = metadata.packages_distributions()
    return sorted(module for module in owners.keys() - {"lrviz", "__pycache__"} if ours.isdisjoint(owners[module]))


def licence_of(library: metadata.Distribution) -> str:
    """A library may state it in any of three fields, and the last can hold a whole text."""
    fields = library.metadata
    classifiers = [line.split(" :: ")[-1] for line in fields.get_all("Classifier", []) if line.startswith("License ::")]
    stated = fields.get_all("License-Expression") or classifiers or fields.get_all("License") or [""]
    return " OR ".join(text.partition("\n")[0] for text in stated)


def faults(libraries: Sequence[metadata.Distribution]) -> list[str]:
    found = []
    for library in libraries:
        licence = licence_of(library)
        if not licence:
            found.append(f"{library.name} states no licence.")
        elif all(re.search(r"\bA?GPL", choice) for choice in licence.split(" OR ")):
            found.append(f"{library.name} is under the GPL only.")
    return found


def write_licences(libraries: Sequence[metadata.Distribution], folder: Path) -> None:
    shutil.copytree(_KEPT_TEXTS, folder)
    # Python's installer, other builds and conda each keep the text in a place of their own.
    places = [Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))]
    shutil.copyfile(next(file for place in places for file in place.glob("LICENSE*.txt")), folder / "Python.txt")
    for library in libraries:
        for file in library.files or []:
            if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file)):
                copy = folder.joinpath(library.name, *(part for part in file.parts[1:] if part != "licenses"))
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(file.read_binary())
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        index.writelines(f"{library.name} {library.version}: {licence_of(library)}\n" for library in libraries)
