"""Files that the first release wrote, with the numbers that it gave. Neither is ever to be made anew."""

from pathlib import Path

import pytest

from lrviz.explain.names import origin_name
from lrviz.files.export.weights import read_start
from tests.samples import read_scene

SAMPLES = Path(__file__).parent / "samples"

RUNS = {
    "stochastic": {
        "step": 23,
        "training": 44,
        "start": [0.4373796489004, -1.605616624467, 0.6647610559623],
        "weights": [0.138152214547, 1.219870189172, 1.608596537601],
        "log_likelihood": -8.228583375319,
        "generative": [0.2486034915528, 1.565375715187, 1.996110086888],
    },
    "adam": {
        "step": 17,
        "training": 60,
        "start": [0.2834910964409, 1.419005869876, 0.3222677890218, 0.0, 0.0, 0.0],
        "weights": [
            0.3205445942764,
            2.015137034127,
            0.3438413883544,
            0.02362736799605,
            -0.07753487512605,
            0.8168898234822,
        ],
        "log_likelihood": -15.49555994087,
        "generative": [
            -0.3563743453911,
            3.952321807788,
            1.283911143484,
            1.371310587639,
            0.4627028775285,
            1.748018041775,
        ],
    },
    "raw": {
        "step": 12,
        "training": 60,
        "start": [0.0, 0.0, 0.0],
        "weights": [-0.034211303771, 0.7961254242698, -0.1822147675232],
        "log_likelihood": -27.13160063907,
        "generative": [-0.6659930732855, 4.948195957991, -4.566632823174],
    },
    "pasted": {
        "step": 5,
        "training": 9,
        "start": [7.611707149858, -1.647150694672, -0.02212785969888],
        "weights": [-13.08865445066, 0.3045538612269, 0.1859480260627],
        "log_likelihood": -3.235607018334,
        "generative": [-20.7894298254, 0.8919577579204, 0.269199676637],
    },
}


def same(numbers):
    return pytest.approx(numbers, rel=1e-9, abs=1e-12)


def sample(name):
    return read_scene(SAMPLES / f"version1-{name}.lrviz")


@pytest.mark.parametrize("name", RUNS)
def test_a_workspace_opens_at_the_same_step_with_the_same_numbers(name):
    scene, pinned = sample(name), RUNS[name]
    run = scene.replayed()
    step = run.seek(scene.step)
    assert (step.index, len(run.problem.train)) == (pinned["step"], pinned["training"])
    assert run.seek(0).logit.weights == same(pinned["start"])
    assert step.logit.weights == same(pinned["weights"])
    assert step.log_likelihood == same(pinned["log_likelihood"])
    assert run.problem.generative.logit.weights == same(pinned["generative"])


def test_the_held_out_points_and_the_shuffle_of_each_epoch_are_the_same():
    run = sample("stochastic").replayed()
    assert run.problem.test.points.sum(axis=0) == same([0.2607536635627, 0.2384086210004])
    batches = {0: [27, 26, 16, 3, 1, 23, 19], 6: [37, 9], 7: [17, 26, 40, 4, 5, 21, 34], 23: [7, 25, 41, 3, 36, 10, 2]}
    assert {index: run.seek(index).batch.tolist() for index in batches} == batches


def test_a_pasted_table_keeps_its_names_and_rows():
    scene = sample("pasted")
    assert (scene.data.feature_names, scene.data.class_names) == (("hours", "score"), ("no", "yes"))
    assert (origin_name(scene.origin), scene.origin.skipped) == ("Pasted table", 1)
    assert scene.data.points[0].tolist() == [1.5, 52.0]
    assert scene.data.labels.tolist() == [0, 0, 0, 1, 0, 1, 1, 0, 1]


@pytest.mark.parametrize(
    ("terms", "run", "probability"), [("quadratic", "adam", 0.9028296150094), ("linear", "raw", 0.6437367322032)]
)
def test_a_weights_document_gives_the_same_model(terms, run, probability):
    logit = read_start(SAMPLES / f"version1-{terms}.json")
    assert logit.weights == same(RUNS[run]["weights"])
    assert logit.probability((0.5, -1.25)) == same(probability)
