"""Brings the Chinese catalogue up to date with the source, and compiles it. Run it again after filling the gaps."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parents[1] / "lrviz"
SOURCE = PACKAGE / "locale" / "zh_CN" / "LC_MESSAGES" / "lrviz.po"
COMPILED = SOURCE.with_suffix(".mo")


def marked_messages() -> Catalog:
    found = Catalog()
    for file, _line, message, _comments, context in extract_from_dir(PACKAGE, keywords=DEFAULT_KEYWORDS):
        found.add(message, locations=[(Path(file).as_posix(), 0)], context=context)
    return found


def catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file)


def compiled(translations: Catalog) -> bytes:
    buffer = io.BytesIO()
    write_mo(buffer, translations)
    return buffer.getvalue()


def main() -> None:
    translations = catalogue()
    translations.update(marked_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with SOURCE.open("wb") as file:
        write_po(file, translations, width=120, ignore_obsolete=True, include_lineno=False)
    COMPILED.write_bytes(compiled(catalogue()))
    for message in translations:
        if not message.string or not all(message.string):
            print("Not translated:", message.id)


if __name__ == "__main__":
    main()
