import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lrviz.core import Dataset, InputError, Settings
from lrviz.files.workspaces.archive import VERSION, read_workspace
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import BuiltInText
from tests.samples import read_scene, write_scene

SAMPLES = Path(__file__).parent / "samples"
# The step and the weights of the screen and of each slide, from the code that wrote the file.
NUMBERS = {
    2: [
        (17, [0.14548737177, 1.24351688159, 1.67097135587]),
        (0, [0.0368987314733, 0.379845301432, 0.365838455837]),
        (0, [0.122491996965, -1.49572974936, 1.08076431365]),
    ],
    3: [
        (17, [-0.0108017863397, 1.47666198978, 2.51526921384]),
        (0, [0.0368987314733, 0.379845301432, 0.365838455837]),
        (9, [0.0963204836821, -0.339207818776, 1.34606199529]),
        (9, [0.0963204836821, -0.339207818776, 1.34606199529]),
    ],
}


def rewritten(folder, change):
    path = folder / "changed.lrviz"
    with zipfile.ZipFile(SAMPLES / "version1.lrviz") as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, json.dumps(json.loads(content) | change) if name.endswith(".json") else content)
    return path


def test_there_is_a_sample_of_every_version():
    assert {path.stem.split("-")[0] for path in SAMPLES.glob("*.lrviz")} == {f"version{n + 1}" for n in range(VERSION)}


def test_version_1_opens_whole():
    scene = read_scene(SAMPLES / "version1.lrviz")
    assert (len(scene.data), scene.data.points[0].tolist()) == (40, [-2.298474128240894, -1.0021108155257101])
    assert (scene.data.feature_names, scene.data.class_names) == (("密度", "age<b years"), ("否", "是"))
    assert scene.settings.start.weights.tolist() == [1, -2, 0.5]
    expected = Settings(optimizer="momentum", learning_rate=0.25, l2=0.5, generative="qda", holdout=0.2, seed=5)
    assert replace(scene.settings, start="zeros") == expected
    assert (scene.origin.recipe.correlation, scene.origin.edited, scene.origin.skipped) == (0.25, True, 2)
    display = scene.display
    assert (display.region, display.equal_axes, display.probe) == ((-4, 4, -3, 3.5), True, (0.5, -1.25))
    assert display.layers == {"points", "logistic", "trail", "cut"}
    assert [(name, track.steps.tolist()) for name, track in display.pinned] == [("adam, α 0.15", [0, 1, 2, 3])]
    weights = scene.replayed().seek(scene.step).logit.weights
    np.testing.assert_allclose(weights, [0.14548737176993, 1.2435168815855124, 1.6709713558728672], rtol=1e-10)


def test_version_2_opens_whole():
    contents = read_workspace(SAMPLES / "version2.lrviz")
    scene, slides = contents.screen.scene, contents.slides
    assert (len(scene.data), scene.step, scene.origin.pasted) == (40, 17, True)
    assert [(slide.caption, slide.plays, slide.scene.display.second, len(slide.scene.data)) for slide in slides] == [
        ("<b>密度</b> & more", True, "curves", 40),
        ("", False, "steps", 300),
    ]
    assert (slides[0].scene.data is scene.data, slides[1].scene.display.filled) == (True, "second")
    assert scene.display.view_settings == {"curves.dimensions": 20}
    assert [pinned.label for pinned in scene.display.pinned] == ["adam, α 0.15", ("momentum", 0.25, 0.5, False)]


@pytest.mark.parametrize(("version", "numbers"), NUMBERS.items())
def test_each_scene_opens_at_the_same_step_with_the_same_numbers(version, numbers):
    contents = read_workspace(SAMPLES / f"version{version}.lrviz")
    for slide, (index, weights) in zip((contents.screen, *contents.slides), numbers, strict=True):
        step = slide.scene.replayed().seek(slide.scene.step)
        assert (step.index, step.logit.weights) == (index, pytest.approx(weights, rel=1e-9))


def test_version_3_opens_whole():
    contents = read_workspace(SAMPLES / "version3.lrviz")
    slides = contents.screen, *contents.slides
    assert [(slide.caption, type(slide.caption), slide.plays, slide.scene.is_from_lesson) for slide in slides[:3]] == [
        ("On no slide", str, False, False),
        ("<b>密度</b> & more", str, True, False),
        ("My own words", str, True, True),
    ]
    assert (type(slides[3].caption), slides[3].scene.is_from_lesson) == (BuiltInText, True)
    assert (slides[1].scene.data is contents.screen.scene.data, contents.as_opened()[1]) == (True, None)
    assert (slides[3].title, slides[3].scene.display.figures, slides[3].scene.display.control) == (
        "λ",
        {"weights"},
        "l2",
    )
    assert [slide.scene.settings.warm_up for slide in slides] == [False, False, True, True]
    assert contents.screen.scene.warm_start.weights == pytest.approx([0.5, -2, 3])


def test_version_1_opens_as_one_slide():
    contents = read_workspace(SAMPLES / "version1.lrviz")
    (slide,) = contents.slides
    assert (contents.as_opened()[1], slide.scene.step) == (0, contents.screen.scene.step)


def test_a_scene_comes_back_to_the_last_bit(tmp_path):
    scene = read_scene(SAMPLES / "version1.lrviz")
    write_scene(tmp_path / "copy.lrviz", scene)
    copy = read_scene(tmp_path / "copy.lrviz")
    assert np.array_equal(copy.data.points, scene.data.points)
    assert np.array_equal(copy.run().seek(17).theta, scene.run().seek(17).theta)
    assert copy.origin == scene.origin


def test_an_empty_canvas_can_be_saved(tmp_path):
    write_scene(tmp_path / "empty.lrviz", Scene.of(Dataset([], []), Origin()))
    scene = read_scene(tmp_path / "empty.lrviz")
    assert (len(scene.data), scene.replayed()) == (0, None)


def test_a_newer_version_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"changed\.lrviz has workspace format 99"):
        read_scene(rewritten(tmp_path, {"version": 99}))


@pytest.mark.parametrize(
    "change", [{"step": -1}, {"region": [0, 0, 0, 0]}, {"settings": {}}, {"features": ["x"]}, {"carried": {"a": 1}}]
)
def test_a_damaged_workspace_is_refused(tmp_path, change):
    with pytest.raises(InputError, match="damaged"):
        read_scene(rewritten(tmp_path, change))


def test_a_truncated_workspace_is_refused(tmp_path):
    (tmp_path / "cut.lrviz").write_bytes((SAMPLES / "version1.lrviz").read_bytes()[:900])
    with pytest.raises(InputError, match=r"cut\.lrviz is damaged"):
        read_scene(tmp_path / "cut.lrviz")


def fields(value, path=()):
    """The path to every field, and to the first item of every list."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value))[-1:]:
            yield (*path, key)
            yield from fields(value[key], (*path, key))


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("wrong", [{}, [], [[]], "", None, True, 1e999])
def test_a_field_of_any_wrong_type_is_refused_or_harmless(tmp_path, wrong, version):
    with zipfile.ZipFile(SAMPLES / f"version{version}.lrviz") as source:
        members = {name: source.read(name) for name in source.namelist()}
    refused = set()
    for path in fields(json.loads(members["workspace.json"]) | {"slides": []}):
        inner = document = json.loads(members["workspace.json"])
        for key in path[:-1]:
            inner = inner[key]
        inner[path[-1]] = wrong
        with zipfile.ZipFile(tmp_path / "changed.lrviz", "w") as target:
            for name, content in (members | {"workspace.json": json.dumps(document)}).items():
                target.writestr(name, content)
        try:
            read_scene(tmp_path / "changed.lrviz").replayed()
        except InputError:
            refused.add(path)
    assert ({("carried",), ("pinned", 1, "label", "rate")} <= refused) == (wrong is not None)
