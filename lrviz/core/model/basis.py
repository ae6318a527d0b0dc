"""The terms of a polynomial: their order, their names, their values, and how they change with the units."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from lrviz.core.basics import Array, Indices, InputError
from lrviz.core.numerals import subscript, superscript
from lrviz.i18n import _

HIGHEST_DEGREE = 8
MOST_TERMS = 1000  # the intercept included; the work grows with their square, and then their cube


@dataclass(frozen=True)
class Basis:
    """Every product of up to `degree` of the features, in the order of scikit-learn's `PolynomialFeatures`.

    `Basis(2, 2)` is 1, x₁, x₂, x₁², x₁x₂, x₂². A basis begins with the whole of each lower degree's.
    """

    features: int
    degree: int

    def __post_init__(self) -> None:
        if self.features < 1 or self.degree < 1:
            raise ValueError(f"A basis needs a feature and a degree of 1 or more, unlike {self}.")

    @staticmethod
    @cache
    def of_size(size: int, features: int = 2) -> "Basis":
        """The basis that takes `size` weights, the intercept included. Raises ValueError if there is none."""
        basis = Basis(features, 1)
        while len(basis) < size:
            basis = Basis(features, basis.degree + 1)
        if len(basis) != size:
            raise ValueError(f"No polynomial in {features} features has {size} terms.")
        return basis

    def __len__(self) -> int:
        return math.comb(self.features + self.degree, self.degree)

    def require_few_terms(self) -> None:
        count = math.comb(self.features + self.degree, self.degree)  # len() overflows where this is huge
        if count > MOST_TERMS:
            message = _(
                "{features:,} features at degree {degree} make {count:,} terms, which is past the limit of {limit:,}."
            )
            raise InputError(message.format(features=self.features, degree=self.degree, count=count, limit=MOST_TERMS))

    @property
    def is_linear(self) -> bool:
        return self.degree == 1

    @property
    def exponents(self) -> Indices:
        """The power of each feature in each term, shaped (k, d)."""
        return _exponents(self)

    @property
    def names(self) -> tuple[str, ...]:
        """For files and code: 1, x1, x1^2, x1^2*x2."""
        return self._written(lambda i: f"x{i}", lambda power: f"^{power}", "*")

    @property
    def titles(self) -> tuple[str, ...]:
        """For the screen: 1, x₁, x₁², x₁²x₂."""
        return self._written(lambda i: f"x{subscript(i)}", superscript, "")

    @property
    def latex(self) -> tuple[str, ...]:
        """For typesetting: 1, x_1, x_1^2, x_1^2 x_2."""
        return self._written(lambda i: f"x_{_braced(i)}", lambda power: f"^{_braced(power)}", " ")

    def _written(self, feature: Callable[[int], str], raised: Callable[[int], str], times: str) -> tuple[str, ...]:
        return tuple(
            times.join(feature(i + 1) + (raised(power) if power > 1 else "") for i, power in powers.items()) or "1"
            for powers in map(Counter, _factors(self))
        )

    def expand(self, columns: Array) -> Array:
        """The terms at each point, 1 included: (..., d, m) to (..., k, m)."""
        terms = np.empty((*columns.shape[:-2], len(self), columns.shape[-1]))
        terms[..., 0, :] = 1
        self.fill(terms, columns)
        return terms

    def fill(self, terms: Array, columns: Array) -> None:
        """`expand` in place, with every term multiplied by what the first row of `terms` already holds."""
        np.multiply(columns, terms[..., :1, :], out=terms[..., 1 : self.features + 1, :])
        for term, earlier, feature in _products(self):
            np.multiply(terms[..., earlier, :], columns[..., feature, :], out=terms[..., term, :])

    def substitution(self, stretch: Array, shift: Array) -> Array:
        """The matrix M for which expand(stretch · u + shift) = M · expand(u). Shapes: (..., d) to (..., k, k)."""
        batch, size = shift.shape[:-1], self.features + 1
        if self.is_linear:
            matrix = np.zeros((*batch, size, size))
            matrix[..., 0, 0] = 1
            matrix[..., 1:, 0] = shift
            matrix.reshape(*batch, -1)[..., size + 1 :: size + 1] = stretch  # the rest of the diagonal
            return matrix
        coefficients, factors = _binomial_expansion(self)
        values = np.concatenate([np.ones((*batch, 1)), stretch, shift], axis=-1)
        transposed = coefficients * values[..., factors[0]]
        for factor in factors[1:]:
            transposed *= values[..., factor]
        return transposed.mT


def _braced(number: int) -> str:
    return str(number) if number < 10 else f"{{{number}}}"


def _factors(basis: Basis) -> list[tuple[int, ...]]:
    """Each term as the features that it multiplies: x₁²x₂ is (0, 0, 1)."""
    features = range(basis.features)
    return [term for degree in range(basis.degree + 1) for term in combinations_with_replacement(features, degree)]


@cache
def _exponents(basis: Basis) -> Indices:
    exponents = np.array([np.bincount(np.array(term, np.intp), minlength=basis.features) for term in _factors(basis)])
    exponents.flags.writeable = False
    return exponents


@cache
def _products(basis: Basis) -> list[tuple[int, int, int]]:
    """Each term above the linear ones is an earlier term times a feature: (term, earlier term, feature)."""
    places = {term: place for place, term in enumerate(_factors(basis))}
    return [(place, places[term[:-1]], term[-1]) for term, place in places.items() if len(term) > 1]


@cache
def _binomial_expansion(basis: Basis) -> tuple[Array, Indices]:
    """(a u + b)ⁿ = Σₖ C(n, k) aᵏ bⁿ⁻ᵏ uᵏ, for every feature of every term.

    For each term of u and each term of x, this gives the product of the C(n, k), shaped (k, k), and which of
    1, a₁, a₂, …, b₁, b₂, … multiply it, shaped (degree, k, k).
    """
    coefficients = np.zeros((len(basis), len(basis)))
    factors = np.zeros((basis.degree, len(basis), len(basis)), dtype=np.intp)
    places = {term: place for place, term in enumerate(_factors(basis))}
    for term, of_x in places.items():
        n = Counter(term)
        for powers in product(*(range(power + 1) for power in n.values())):
            k = Counter(dict(zip(n, powers, strict=True)))
            of_u = places[tuple(k.elements())]
            coefficients[of_u, of_x] = math.prod(map(math.comb, n.values(), powers))
            chosen = [*(1 + i for i in k.elements()), *(1 + basis.features + i for i in (n - k).elements())]
            factors[: len(chosen), of_u, of_x] = chosen
    return coefficients, factors
