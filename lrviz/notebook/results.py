"""What the calls return. Each reads well in a terminal, and shows itself in a notebook."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path

from lrviz.core.basics import InputError
from lrviz.core.model.logit import Logit
from lrviz.files.disk import atomic, require_ending
from lrviz.files.export import weights
from lrviz.files.export.markup import as_html


def _html(parts: Sequence[str | list[list[str]]], ending: str = "") -> str:
    """Sentences and tables. The classes keep MathJax from reading a name's dollar signs."""
    paragraph = '<p style="white-space: pre-wrap">{}</p>'
    blocks = (paragraph.format(escape(part)) if isinstance(part, str) else as_html(part) for part in parts if part)
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}{ending}</div>'


class Picture:
    """`data` is the bytes of a PNG or, for an animation, a GIF."""

    def __init__(self, draw: Callable[[str], bytes], ending: str, views: str) -> None:
        self._draw, self._ending, self._views, self.data = draw, ending, views, draw(ending)

    def save(self, path: str | Path) -> None:
        """As .png, .svg, .pdf or, for the whole run, .gif."""
        ending = require_ending(Path(path), ".png", ".svg", ".pdf", ".gif")
        data = self.data if ending == self._ending else self._draw(ending)
        with atomic(Path(path).expanduser()) as file:
            file.write(data)

    def as_html(self) -> str:
        source = f"data:image/{self._ending[1:]};base64,{b64encode(self.data).decode()}"
        return f'<img src="{source}" alt="{escape(self._views)}" style="max-width: 100%">'

    def __repr__(self) -> str:
        return f"<Picture of {self._views}, {self._ending[1:].upper()}; save(path) writes it>"

    def _repr_png_(self) -> bytes | None:
        return self.data if self._ending == ".png" else None

    def _repr_html_(self) -> str | None:
        return self.as_html() if self._ending == ".gif" else None


@dataclass(frozen=True, eq=False, repr=False)
class Models:
    """Both models, in the data's own units. `document` is what `lrviz fit --json` prints."""

    logistic: Logit
    gnb: Logit
    document: weights.Document
    notices: list[str]
    _text: str
    _parts: list[str | list[list[str]]]

    def save(self, path: str | Path) -> None:
        """As .json, .csv or .py."""
        weights.write_weights(Path(path).expanduser(), self.document)

    def __repr__(self) -> str:
        return "\n".join([*self.notices, self._text.rstrip()])

    def _repr_html_(self) -> str:
        return _html([*self.notices, *self._parts])


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """It has the names of `lrviz check --json`."""

    verdict: str
    findings: list[str]
    learning_rate: float | None
    l2: float
    first_wrong_step: int | None
    message: str
    notices: list[str]
    _draw: Callable[[], Picture]

    @cached_property
    def picture(self) -> Picture:
        return self._draw()

    def __repr__(self) -> str:
        return "\n".join([*self.notices, self.message])

    def _repr_html_(self) -> str:
        with suppress(InputError):  # the sentence needs no Qt, which a server may be unable to load
            return _html([*self.notices, self.message], self.picture.as_html())
        return _html([*self.notices, self.message])
