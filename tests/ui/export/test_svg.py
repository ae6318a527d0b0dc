import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from lrviz.cli import main
from lrviz.core.data.dataset import Dataset
from lrviz.workspace.scene import Scene
from tests.samples import write_scene

ROOT = Path(__file__).parents[3]
SVG = "{http://www.w3.org/2000/svg}"
RENDER = ["render", "scene.lrviz", "--size", "760x570", "--out"]
pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(autouse=True)
def scene(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scene = Scene.of_example("matched")
    zoomed = replace(scene, display=replace(scene.display, region=scene.display.region.scaled(0.3, 0.3)))
    write_scene(Path("scene.lrviz"), zoomed)
    return zoomed


def test_a_zoomed_picture_is_clipped_to_its_axes():
    assert main([*RENDER, "p.svg"]) == 0
    root = ElementTree.parse("p.svg").getroot()
    clips = {f"url(#{clip.get('id')})" for clip in root.iter(f"{SVG}clipPath")}
    clipped = {shape for group in root.iter() if group.get("clip-path") in clips for shape in group.iter()}
    curves = [path for path in root.iter(f"{SVG}path") if "C" in path.get("d")]
    markers = set(curves) - {path for clip in root.iter(f"{SVG}clipPath") for path in clip.iter()}
    assert len(markers) > 10
    assert markers <= clipped


@pytest.mark.parametrize("dpi", [72, 96, 120])
def test_the_axes_are_where_a_png_has_them_on_any_screen(dpi):
    screen = {"name": "s", "x": 0, "y": 0, "width": 1440, "height": 900, "logicalDpi": dpi, "logicalBaseDpi": dpi}
    Path("screen.json").write_text(json.dumps({"screens": [screen | {"dpr": 1}]}))
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; from lrviz.cli import main;"
        "application = QApplication(['lrviz', '-platform', 'offscreen:configfile=screen.json']);"
        f"assert application.primaryScreen().logicalDotsPerInch() == {dpi};"
        "sys.exit(max(main([*sys.argv[1:], name]) for name in ('p.svg', 'p.png')))"
    )
    subprocess.run([sys.executable, "-c", script, *RENDER], env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    tree = ElementTree.parse("p.svg")
    assert float(tree.getroot().get("width").removesuffix("mm")) == pytest.approx(760 / 96 * 25.4, abs=0.2)
    for group in list(tree.iter(f"{SVG}g")):  # Qt's reader ignores clips, so curves would cross the axes
        group[:] = [child for child in group if child.tag not in (f"{SVG}path", f"{SVG}image")]
    ElementTree.register_namespace("", SVG[1:-1])
    image = QImage(760, 570, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        QSvgRenderer(ElementTree.tostring(tree.getroot())).render(painter)
    image.save("svg.png")
    for strip, along in ((np.s_[532:548, :], 0), (np.s_[60:525, 22:46], 1)):
        from_svg, from_png = (ink(name)[strip].any(axis=along).nonzero()[0] for name in ("svg.png", "p.png"))
        distances = np.abs(from_svg[:, None] - from_png)
        assert max(distances.min(axis=0).max(), distances.min(axis=1).max()) <= 3


def ink(name):
    with Image.open(name) as picture:
        return np.array(picture.convert("L")) < 170


@pytest.mark.parametrize("character", ["\x00", "\x01", "\x0b", "\x1b", "\ufffe", "\uffff"])
def test_a_control_character_in_a_name_leaves_the_file_well_formed(scene, character):
    names = {"feature_names": (f"a{character}<b", "密度"), "class_names": (f"no{character}&", "yes")}
    write_scene(Path("scene.lrviz"), replace(scene, data=Dataset(scene.data.points, scene.data.labels, **names)))
    assert main([*RENDER, "p.svg"]) == 0
    text = "".join(ElementTree.parse("p.svg").getroot().itertext())
    assert all(part in text for part in ("<b", "密度", "no", "&"))


def test_no_clip_hides_the_axes_lines_and_ticks():
    assert main([*RENDER, "p.svg"]) == 0
    root = ElementTree.parse("p.svg").getroot()
    boxes = {f"url(#{clip.get('id')})": pairs(clip[0].get("d")) for clip in root.iter(f"{SVG}clipPath")}
    assert len(list(root.iter(f"{SVG}polyline"))) > 10
    for outer in root.iterfind(".//*[@clip-path]"):
        box = boxes[outer.get("clip-path")]
        for group in outer:
            for line in group.iter(f"{SVG}polyline"):
                matrix = pairs(group.get("transform"))
                middle = pairs(line.get("points")).mean(axis=0) @ matrix[:2] + matrix[2]
                assert ((box.min(axis=0) <= middle) & (middle <= box.max(axis=0))).all()


def pairs(text):
    return np.array(re.findall(r"-?[\d.]+(?:e-?\d+)?", text), dtype=float).reshape(-1, 2)
