import numpy as np

from lrviz.core.data.dataset import Dataset
from lrviz.workspace.region import Region

HOURS = Dataset(np.arange(1.0, 11)[:, None], [0, 0, 0, 1, 0, 1, 0, 1, 1, 1], ["hours"])


def test_the_region_holds_every_point_and_every_chance():
    region = Region.around(HOURS)
    assert region.holds((1, 0)) and region.holds((10, 1)) and not region.holds((12,))
    assert Region(-50, -40, 7, 8).following(HOURS) == region
