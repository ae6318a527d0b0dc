import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from lrviz.core.model.basis import Basis

BASES = [Basis(features, degree) for features in (1, 2, 3) for degree in (1, 2, 3, 8)]


@pytest.mark.parametrize("basis", BASES, ids=str)
def test_terms_equal_scikit_learns(basis):
    points = np.random.default_rng(0).normal(size=(7, basis.features))
    reference = PolynomialFeatures(basis.degree).fit(points)
    names = reference.get_feature_names_out([f"x{i + 1}" for i in range(basis.features)])
    assert basis.exponents.tolist() == reference.powers_.tolist()
    assert list(basis.names) == [name.replace(" ", "*") for name in names]
    assert pytest.approx(reference.transform(points)) == basis.expand(points.T).T
    assert Basis.of_size(len(names), basis.features) == basis


@pytest.mark.parametrize("basis", BASES, ids=str)
def test_substitution_gives_the_terms_in_other_units(basis):
    random = np.random.default_rng(1)
    stretch, shift = random.normal(size=(2, 4, basis.features))
    columns = random.normal(size=(4, basis.features, 5))
    expected = basis.expand(stretch[..., None] * columns + shift[..., None])
    assert basis.substitution(stretch, shift) @ basis.expand(columns) == pytest.approx(expected, abs=1e-9)


def test_terms_are_written_for_the_screen_and_for_latex():
    assert Basis(2, 3).titles[:8] == ("1", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²", "x₁³", "x₁²x₂")
    assert Basis(2, 2).latex == ("1", "x_1", "x_2", "x_1^2", "x_1 x_2", "x_2^2")
    assert (Basis(12, 1).titles[-1], Basis(12, 1).latex[-1]) == ("x₁₂", "x_{12}")


@pytest.mark.parametrize("size", [0, 1, 2, 4, 7])
def test_some_numbers_of_weights_have_no_basis(size):
    with pytest.raises(ValueError, match="No polynomial"):
        Basis.of_size(size)
