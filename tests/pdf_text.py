"""The text of a PDF that Qt wrote, read through its fonts' Unicode maps as a viewer's search does."""

import math
import re
import unicodedata
import zlib
from functools import cache
from pathlib import Path


def pages(path):
    return [_without_ligatures(" ".join(" ".join(text for text, size in runs).split())) for runs in _runs(path)]


def smallest_type(path):
    """Its size in points, with its page's number and its text."""
    numbered = enumerate(_runs(path), start=1)
    return min((size, number, text) for number, runs in numbered for text, size in runs if text.strip())


def _runs(path):
    """For each page, its runs of text with their sizes."""
    objects = dict(re.findall(rb"(\d+) 0 obj(.*?)endobj", Path(path).read_bytes(), re.DOTALL))

    def linked(source, key):
        return objects[re.search(key + rb" (\d+) 0 R", source)[1]]

    @cache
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
        runs, zooms = [], [1.0]
        for found in re.finditer(rb"(?m)\b[qQ]\b|^((?:\S+ ){6})cm|/F(\d+) ([\d.]+) Tf((?s:.*?))ET", content):
            matrix, font, size, run = found.groups()
            if matrix:
                zooms[-1] *= math.hypot(*map(float, matrix.split()[:2]))
            elif font:
                glyphs = (int(glyph, 16) for glyph in re.findall(rb"<(\w+)> Tj", run))
                runs.append(("".join(map(letters(font).get, glyphs)), float(size) * zooms[-1]))
            else:
                zooms = [*zooms, zooms[-1]] if found[0] == b"q" else zooms[:-1]
        return runs

    return [text(page) for page in objects.values() if re.search(rb"/Type /Page\b", page)]


def _without_ligatures(text):
    """Some fonts draw “ffi” as one glyph, which a search takes for its letters."""
    return re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
