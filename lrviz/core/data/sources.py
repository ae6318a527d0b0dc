"""Where generated data comes from, and the true error of any model on it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lrviz.core.basics import Array, Indices, InputError, Labels, blocks
from lrviz.core.data.dataset import MOST_POINTS, Dataset
from lrviz.core.model.basis import Basis
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.model.logit import Frame, Logit, least_score
from lrviz.core.model.moving import raised
from lrviz.core.options import Option
from lrviz.core.training.settings import OPTIONS
from lrviz.i18n import N_, _

Pair = tuple[float, float]

RECIPE_OPTIONS = {
    "count": Option(N_("Sample size"), N_("How many points to draw."), limits=(2, MOST_POINTS), whole=True),
    "correlation": Option(
        N_("Correlation"), N_("The correlation between the features, within each class."), limits=(-0.99, 0.99)
    ),
    "balance": Option(N_("Share of class 1"), N_("The prior π = P(y = 1)."), limits=(0.001, 0.999)),
    "seed": replace(OPTIONS["seed"], label=N_("Sample seed"), help=N_("The same seed draws the same points.")),
}
DIMENSIONS = Option(N_("Dimensions"), N_("How many features the generated data has."), limits=(2, 50), whole=True)
MEAN = Option(N_("A mean"), N_("The class's mean of this feature."), limits=(-1e40, 1e40))
SPREAD = Option(N_("A standard deviation"), N_("The class's standard deviation of this feature."), limits=(1e-40, 1e40))

_normal_tail = np.vectorize(lambda z: math.erfc(z / math.sqrt(2)) / 2, otypes=[float])


@dataclass(frozen=True, eq=False)
class Source:
    """A mixture of Gaussian blobs, each of one class, and the boundary that Bayes' rule draws through it."""

    shares: Array
    labels: Labels
    means: Array
    roots: Array  # Cholesky factors of the blobs' covariances
    bayes: Logit

    @classmethod
    def of(cls, classes: Gaussians) -> "Source":
        frame = Frame(classes.means.mean(axis=0), classes.deviations.max(axis=0))
        covariances = classes.covariances / np.outer(frame.scale, frame.scale)
        located = Gaussians(classes.prior, frame.locate(classes.means.T).T, covariances)
        shares = np.array([1 - classes.prior, classes.prior])
        roots = frame.scale[:, None] * np.linalg.cholesky(covariances)
        return cls(shares, np.array([0, 1], dtype=np.int8), classes.means, roots, Logit(located.log_odds(), frame))

    @property
    def prior(self) -> float:
        return float(self.shares @ self.labels)

    @cached_property
    def bayes_error(self) -> float:
        return float(self.error(self.bayes))

    def draw(self, labels: Labels, lots: Array, noise: Array) -> Array:
        """Points (..., d, m) of the given classes, from uniform `lots` (..., m) and normal `noise` (..., d, m)."""
        edges = np.cumsum(self.shares)[:-1]  # class 0's blobs come first
        place = np.where(labels, 1 - self.prior + lots * self.prior, lots * (1 - self.prior))
        first_of_ones = int(np.argmax(self.labels))
        blobs: Indices = np.searchsorted(edges, place)
        blobs = np.where(labels, np.maximum(blobs, first_of_ones), np.minimum(blobs, first_of_ones - 1))
        if (self.roots == self.roots[0]).all():
            spread = self.roots[0] @ noise
        else:
            spread = np.einsum("...mij,...jm->...im", self.roots.take(blobs, axis=0), noise)
        return spread + self.means.take(blobs, axis=0).mT

    def error(self, logit: Logit, threshold: float = 0.5) -> Array:
        """The share of all possible points that `logit`, or each of a batch of them, gets wrong."""
        logit = raised(logit, -least_score(threshold))
        total = np.zeros(logit.centred.shape[:-1])
        ray_count = 192 if len(self.shares) <= 4 else 32  # the errors of many small blobs average out
        for share, label, mean, root in zip(self.shares, self.labels, self.means, self.roots, strict=True):
            scale = np.linalg.norm(root, axis=1)
            weights = logit.weights_in(Frame(mean, scale), logit.basis)
            chance = _chance_of_class_one(weights, root / scale[:, None], ray_count)
            total += share * (1 - chance if label else chance)
        return total


def _chance_of_class_one(weights: Array, root: Array, ray_count: int) -> Array:
    """P(polynomial(root · z) ≥ 0) for standard normal z: exact for a line, and in 2D to 1e-4 for a conic."""
    features = len(root)
    constant, slopes = weights[..., 0], weights[..., 1 : features + 1] @ root
    if weights.shape[-1] == features + 1:
        return _normal_tail(-(constant + 1e-150) / np.maximum(np.linalg.norm(slopes, axis=-1), 1e-200))
    basis = Basis.of_size(weights.shape[-1], features)
    if features > 2:  # no set of rays covers so many directions, but a fixed sample is good to about 0.003
        sample = np.random.default_rng(0).standard_normal((20_000, features)) @ root.T
        return np.asarray((Logit(weights, Frame.plain(features)).score(sample) >= 0).mean(axis=-1))
    if basis.degree > 2:
        return _chance_on_a_grid(weights, root, basis, ray_count)
    # Along a ray from the mean the polynomial is a r² + b r + c, and P(radius > r) is exp(−r²/2).
    angles = (np.arange(1024) + 0.5) * 2 * np.pi / 1024
    rays = np.array([np.cos(angles), np.sin(angles)])
    u, v = root @ rays
    size = np.abs(weights).max(axis=-1, keepdims=True) + 1e-200
    a, b = weights[..., 3:] @ np.array([u * u, u * v, v * v]) / size, slopes @ rays / size
    c = constant[..., None] / size + 1e-100
    discriminant = b * b - 4 * a * c
    q = -(b + np.copysign(np.sqrt(np.abs(discriminant)), b)) / 2
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        beyond = [np.where((r > 0) & (discriminant > 0), np.exp(-r * r / 2), 0) for r in (q / a, c / q)]
    other_sign = np.abs(beyond[0] - beyond[1])
    return np.where(c > 0, 1 - other_sign, other_sign).mean(axis=-1)


def _chance_on_a_grid(weights: Array, root: Array, basis: Basis, ray_count: int) -> Array:
    """The same for any degree, to 1e-3, taking the polynomial as straight between close points on each ray."""
    angles, radii = (np.arange(ray_count) + 0.5) * 2 * np.pi / ray_count, np.linspace(0, 5, 81)
    rays = root @ np.array([np.cos(angles), np.sin(angles)])
    terms = basis.expand((rays[..., None] * radii).reshape(2, -1))
    values = (weights @ terms).reshape(*weights.shape[:-1], len(angles), len(radii)) + 1e-200
    above, size = np.maximum(values, 0), np.abs(values)
    positive_shares = (above[..., :-1] + above[..., 1:]) / (size[..., :-1] + size[..., 1:])
    ring_chances = -np.diff(np.exp(-radii * radii / 2))
    chance: Array = positive_shares.mean(axis=-2) @ ring_chances
    return chance


@dataclass(frozen=True)
class Recipe:
    """Everything that fixes a generated sample.

    `means` and `spreads` are indexed [class][feature]. The shapes other than `gaussian` use only the count,
    the seed, the distance between the means and the first spread. Above 2 `dimensions`, the variances are 1, every
    pair has the correlation, and the distance is spread equally over half of the features.
    """

    count: int = 200
    means: tuple[Pair, Pair] = ((-1.0, -0.75), (1.0, 0.75))
    spreads: tuple[Pair, Pair] = ((1.0, 1.0), (1.0, 1.0))
    correlation: float = 0.0
    balance: float = 0.5
    seed: int = 0
    shape: str = "gaussian"
    dimensions: int = 2

    def __post_init__(self) -> None:
        for name, option in RECIPE_OPTIONS.items():
            option.check(getattr(self, name))
        if np.shape(self.means) != (2, 2):
            raise InputError(_("A mean is needed for each of 2 classes and 2 features."))
        if np.shape(self.spreads) != (2, 2):
            raise InputError(_("A standard deviation is needed for each of 2 classes and 2 features."))
        for option, table in ((MEAN, self.means), (SPREAD, self.spreads)):
            for value in np.ravel(table):
                option.check(value)
        Option(N_("The shape"), "", dict.fromkeys(_SHAPES, "")).check(self.shape)
        DIMENSIONS.check(self.dimensions)
        if self.dimensions > 2 and self.shape != "gaussian":
            raise InputError(_("Only two Gaussian classes can be given more than 2 features."))
        if self.correlation <= -1 / (self.dimensions - 1):
            message = _("{count} features cannot all have a correlation as low as {correlation:g}.")
            raise InputError(message.format(count=self.dimensions, correlation=self.correlation))

    @property
    def distance(self) -> float:
        return math.dist(*self.means)

    @property
    def direction(self) -> float:
        """Degrees from the x₁ axis to the line from class 0's mean to class 1's."""
        dx, dy = np.subtract(self.means[1], self.means[0])
        return math.degrees(math.atan2(dy, dx))

    def placed(self, distance: float, direction: float) -> "Recipe":
        """The means moved around the point midway between them."""
        x, y = np.mean(self.means, axis=0).tolist()
        turn = math.radians(direction)
        dx, dy = (distance / 2 * round(part, 15) for part in (math.cos(turn), math.sin(turn)))
        return replace(self, means=((x - dx, y - dy), (x + dx, y + dy)))

    @cached_property
    def source(self) -> Source:
        return _wide_gaussians(self) if self.dimensions > 2 else _SHAPES[self.shape](self)


def generate(recipe: Recipe | None = None, **changes: object) -> Dataset:
    """Draw a sample. With the seed held, each point keeps its noise, so the picture follows a slider smoothly."""
    recipe = replace(recipe or Recipe(), **changes) if changes or not recipe else recipe  # type: ignore[arg-type]
    streams = np.random.default_rng(recipe.seed).spawn(2)
    # Multiples of the golden ratio fill 0..1 evenly, so the classes and the blobs get their exact shares.
    lots = np.arange(recipe.count) * (math.sqrt(5) - 1) / 2 + streams[0].random()
    lots -= np.floor(lots)  # several times as fast as % 1
    prior = recipe.source.prior
    ones = min(max(round(prior * recipe.count), 1), recipe.count - 1)
    labels = (lots <= np.partition(lots, ones - 1)[ones - 1]).view(np.int8)
    columns = np.empty((recipe.dimensions, recipe.count))
    for block in blocks(recipe.count):
        within_class = np.where(labels[block], lots[block] / prior, (lots[block] - prior) / (1 - prior))
        noise = streams[1].standard_normal((len(within_class), recipe.dimensions)).T
        columns[:, block] = recipe.source.draw(labels[block], within_class, noise)
    return Dataset(columns.T, labels)


def _two_gaussians(recipe: Recipe) -> Source:
    spreads = np.array(recipe.spreads, dtype=float)
    correlations = np.array([[1, recipe.correlation], [recipe.correlation, 1]])
    covariances = spreads[:, :, None] * spreads[:, None, :] * correlations
    return Source.of(Gaussians(np.asarray(recipe.balance), np.array(recipe.means, dtype=float), covariances))


def _wide_gaussians(recipe: Recipe) -> Source:
    informative = recipe.dimensions // 2
    half = np.zeros(recipe.dimensions)
    half[:informative] = recipe.distance / np.sqrt(informative) / 2
    covariance = np.full((recipe.dimensions, recipe.dimensions), float(recipe.correlation))
    np.fill_diagonal(covariance, 1)
    return Source.of(Gaussians(np.asarray(recipe.balance), np.array([-half, half]), np.array([covariance] * 2)))


def _round_blobs(recipe: Recipe, shares: list[float], labels: list[int], means: Array, bayes: list[float]) -> Source:
    roots = np.broadcast_to(recipe.spreads[0][0] * np.eye(2), (len(labels), 2, 2))
    return Source(np.array(shares), np.array(labels, dtype=np.int8), means, roots, Logit.from_weights(bayes))


def _with_outliers(recipe: Recipe) -> Source:
    """Two blobs on the diagonal, and a sixth of class 1 far out on its own side."""
    half, spread = recipe.distance / math.sqrt(8), recipe.spreads[0][0]
    means = np.array([[-half, -half], [half, half], [half + 12 * spread, half]])
    slope = 2 * half / spread**2
    return _round_blobs(recipe, [1 / 2, 5 / 12, 1 / 12], [0, 1, 1], means, [math.log(5 / 6), slope, slope])


def _xor(recipe: Recipe) -> Source:
    means = recipe.distance / 2 * np.array([[-1, -1], [1, 1], [-1, 1], [1, -1]])
    return _round_blobs(recipe, [0.25] * 4, [0, 0, 1, 1], means, [0, 0, 0, 0, -1, 0])


def _rings(recipe: Recipe) -> Source:
    """A blob inside a ring of 48 blobs, which merge into one band."""
    angles = np.arange(48) * 2 * np.pi / 48
    ring = recipe.distance * np.column_stack([np.cos(angles), np.sin(angles)])
    radii = np.linspace(0, recipe.distance + 3 * recipe.spreads[0][0], 500)
    exponents = (np.outer(radii, ring[:, 0]) - recipe.distance**2 / 2) / recipe.spreads[0][0] ** 2
    radius = float(np.interp(math.log(48), np.logaddexp.reduce(exponents, axis=1), radii))  # equal densities
    means = np.vstack([[0, 0], ring])
    return _round_blobs(recipe, [0.5] + [0.5 / 48] * 48, [0] + [1] * 48, means, [-(radius**2), 0, 0, 1, 0, 1])


_SHAPES = {"gaussian": _two_gaussians, "outliers": _with_outliers, "xor": _xor, "rings": _rings}
