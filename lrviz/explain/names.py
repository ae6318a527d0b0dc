"""What a run and a data set are called."""

from lrviz.core.numerals import number
from lrviz.core.training.settings import OPTIONS
from lrviz.i18n import _
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import RunLabel


def run_name(label: RunLabel | str) -> str:
    """The optimiser with the settings that tell its run from another."""
    if isinstance(label, str):
        return label
    parts = [_(OPTIONS["optimizer"].choices[label.optimizer])]
    if label.rate is not None:
        parts.append(f"α {number(label.rate, 3)}")
    if label.l2:
        parts.append(f"λ {number(label.l2, 3)}")
    if label.raw:
        parts.append(_(OPTIONS["raw"].label))
    return " · ".join(parts)


def origin_name(origin: Origin) -> str:
    """Empty for points that come from no table."""
    return _("Pasted table") if origin.pasted else origin.title
