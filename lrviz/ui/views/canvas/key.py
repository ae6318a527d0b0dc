"""What the canvas's legend and its note say about everything that is drawn."""

from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.numerals import number
from lrviz.i18n import _, ngettext
from lrviz.ui.painting.legend import Entry, Rings, Swatch
from lrviz.ui.theme import Stroke, Theme, mix
from lrviz.ui.views.canvas.curve import BELL_OPACITY
from lrviz.ui.views.canvas.levels import level_stroke
from lrviz.ui.views.canvas.margins import BAR_OPACITY
from lrviz.ui.views.cut import cut_stroke, shows_cut
from lrviz.workspace.snapshot import Snapshot

SHADING = 0.24  # the share of a class's colour where it is certain


def legend_entries(state: Snapshot, theme: Theme) -> tuple[list[Entry], list[Entry], list[Entry]]:
    """The entries for the classes, for logistic regression, and for the generative model and the layers."""
    if not (state.shows("legend") or state.shows("labels")):
        return [], [], []
    is_whole = state.shows("legend")  # with labels alone, it has only what they and the colours don't explain
    classes = [Entry(class_title(label, name), label) for label, name in enumerate(state.data.class_names) if is_whole]
    if state.data.test is not None:
        classes.append(Entry(_("test points"), Rings((theme.muted,))))
    elif state.settings.holdout:
        classes.append(Entry(_("held out"), Rings((theme.muted,))))
    logistic = [Entry(_("logistic regression"), theme.logistic)] if state.shows("logistic") and is_whole else []
    if state.shows("logistic") and state.shows("trail"):
        logistic.append(Entry(_("earlier steps"), theme.logistic.faded(0.4, 1.6)))
    if state.check and is_whole:
        logistic.append(Entry(_("Yours"), theme.learner))
    # The entry is there before the model is, or the picture would shift under the click that adds the second class.
    variant = VARIANTS[state.settings.generative]
    others = [Entry(_(variant.title), theme.generative)] if state.shows("generative") and is_whole else []
    if state.origin.true_recipe and state.shows("truth") and is_whole:
        others.append(Entry(_("true boundary"), theme.truth))
    if state.shows("generative") and len(state.data.columns) == 1:
        others.append(Entry(_("class bells"), Swatch(_tints(theme, SHADING + BELL_OPACITY))))
    elif state.shows("generative") and state.shows("ellipses"):
        others.append(Entry(_("1σ and 2σ ellipses"), Rings(theme.classes)))
    if shows_cut(state) and is_whole:
        others.append(Entry(_("cut"), cut_stroke(theme)))
    return classes, logistic, others + _layer_entries(state, theme)


def remarks(state: Snapshot, dense: bool, sized_by_pull: bool, logistic: bool) -> str:
    notes = []
    if state.run and state.settings.threshold != 0.5:
        notes.append(_("boundaries at P(1) = {threshold}").format(threshold=number(state.settings.threshold)))
    if state.playback.ghost and state.fits():
        notes.append(_("faint lines: before the edit"))
    if dense and state.shows("points"):
        count = len(state.run.problem.train if state.run else state.data)
        notes.append(ngettext("density of {count:,} point", "density of {count:,} points", count).format(count=count))
        if sized_by_pull or state.shows("misclassified") or count < len(state.data):
            notes.append(_("marks on a sample"))
    if sized_by_pull and state.shows("points"):
        notes.append(_("larger points pull harder"))
    if state.step and logistic and state.step.optimizer.uses_batches:
        notes.append(_("the batch is ringed"))
    return " · ".join(notes)


def _tints(theme: Theme, share: float) -> tuple[str, ...]:
    return tuple(mix(theme.paper, colour, share).name() for colour in theme.classes)


def _layer_entries(state: Snapshot, theme: Theme) -> list[Entry]:
    entries = {
        "shading": Entry(_("likelier class"), Swatch(_tints(theme, SHADING))),
        "levels": Entry(_("P(class 1)"), level_stroke(theme)),
        "misclassified": Entry(_("misclassified"), Rings((theme.danger,))),
        "resample": Entry(_("other samples"), Stroke(theme.logistic.colour, 1.2, opacity=0.3)),
        "histograms": Entry(_("histograms"), Swatch(_tints(theme, BAR_OPACITY))),
    }
    if not state.shows("legend"):
        del entries["shading"]
    return [entry for layer, entry in entries.items() if state.shows(layer)]


def class_title(label: int, name: str) -> str:
    """With its number, by which the toolbar and the figures know it."""
    if name == str(label):
        return _("class {label}").format(label=label)
    return _("{name} (class {label})").format(name=name, label=label)
