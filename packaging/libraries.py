"""The installed libraries that lrviz needs, and their licences."""

import json
import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterator, Sequence, Set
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


def crates_in(library: metadata.Distribution) -> dict[str, tuple[str, str]]:
    """The licence and the authors of each Rust crate, from the wheel's bill of materials, which has no texts."""
    bills = [file for file in library.files or [] if file.match("sboms/*.cyclonedx.json")]
    return {
        f"{crate['name']} {crate['version']}": (crate["licenses"][0]["expression"], crate.get("author", "its authors"))
        for bill in bills
        for crate in json.loads(bill.read_binary())["components"]
        if crate.get("scope") != "excluded"
    }


def _has_text(terms: str) -> bool:
    """For one choice in each part of an expression such as "(Unlicense OR MIT) AND Zlib"."""
    parts = [re.findall(r"[\w.-]+", part) for part in terms.split(" AND ")]
    return all(any((_KEPT_TEXTS / f"{name}.txt").exists() for name in choices) for choices in parts)


def faults(libraries: Sequence[metadata.Distribution]) -> list[str]:
    found = []
    for library in libraries:
        licence = licence_of(library)
        if not licence:
            found.append(f"{library.name} states no licence.")
        elif all(re.search(r"\bA?GPL", choice) for choice in licence.split(" OR ")):
            found.append(f"{library.name} is under the GPL only.")
        found += [
            f"packaging/licences has no text of {terms}, for {crate} in {library.name}."
            for crate, (terms, _authors) in crates_in(library).items()
            if not _has_text(terms)
        ]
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
        if crates := crates_in(library):
            lines = [f"{crate}: {terms}; copyright {authors}\n" for crate, (terms, authors) in crates.items()]
            (folder / library.name / "crates.txt").write_text("".join(lines), encoding="utf-8")
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        index.writelines(f"{library.name} {library.version}: {licence_of(library)}\n" for library in libraries)


def write_system_licences(binaries: Set[str], folder: Path, prefix: Path = Path(sys.base_prefix)) -> list[str]:
    """Copies the texts of the packages that files of these names came from, and says which are missing."""
    missing = []
    for package, files, texts in _system_packages(prefix):
        if binaries.isdisjoint(file.replace("\\", "/").rpartition("/")[2] for file in files):
            continue
        if not texts:
            missing.append(f"The licence of {package} is not on this computer; reinstall that package.")
        for text in texts:
            (folder / package).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, folder / package / text.name)
    return missing


def _system_packages(prefix: Path) -> Iterator[tuple[str, list[str], list[Path]]]:
    """The name, the files and the licence texts of each package of conda's or of Debian's."""
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        cached = Path(package["link"]["source"], "info", "licenses")
        yield package["name"], package["files"], [file for file in cached.rglob("*") if file.is_file()]
    for record in Path("/var/lib/dpkg/info").glob("*.list"):
        name = record.stem.partition(":")[0]
        yield name, record.read_text(encoding="utf-8").split(), list(Path("/usr/share/doc", name).glob("copyright"))
