"""The text of a PDF that Qt wrote, read through its fonts' Unicode maps as a viewer's search does."""

import re
import unicodedata
import zlib
from pathlib import Path


def pages(path):
    objects = dict(re.findall(rb"(\d+) 0 obj(.*?)endobj", Path(path).read_bytes(), re.DOTALL))

    def linked(source, key):
        return objects[re.search(key + rb" (\d+) 0 R", source)[1]]

    def letters(font):
        ranges = linked(objects[font], b"/ToUnicode").decode().split("beginbfrange", 1)[1]
        found = {}
        for first, last, codes in re.findall(r"<(\w+)> <(\w+)> (\[.*?\]|<\w+>)", ranges, re.DOTALL):
            listed = [int(code, 16) for code in re.findall(r"\w+", codes)]
            for place, glyph in enumerate(range(int(first, 16), int(last, 16) + 1)):
                found[glyph] = chr(listed[place] if codes.startswith("[") else listed[0] + place)
        return found

    def text(page):
        content = zlib.decompressobj().decompress(linked(page, b"/Contents").split(b"stream\n", 1)[1])
        runs = []
        for font, run in re.findall(rb"/F(\d+) [\d.]+ Tf(.*?)ET", content, re.DOTALL):
            glyphs = (int(glyph, 16) for glyph in re.findall(rb"<(\w+)> Tj", run))
            runs.append("".join(map(letters(font).get, glyphs)))
        return _without_ligatures(" ".join(" ".join(runs).split()))

    return [text(page) for page in objects.values() if re.search(rb"/Type /Page\b", page)]


def _without_ligatures(text):
    """Some fonts draw “ffi” as one glyph, which a search takes for its letters."""
    return re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
