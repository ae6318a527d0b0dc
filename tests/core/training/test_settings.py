"""The training options."""

import numpy as np
import pytest

from lrviz.core import InputError, Settings


@pytest.mark.parametrize(
    "options", [{"optimizer": "sgd"}, {"learning_rate": 0}, {"learning_rate": np.nan}, {"steps": 1.5}, {"l2": -1}]
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError, match="must be"):
        Settings(**options)
