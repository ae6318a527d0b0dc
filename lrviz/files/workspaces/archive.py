"""Workspace files: a ZIP archive with the points as arrays and everything else as JSON."""

import io
import json
import zipfile
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.core.basics import InputError
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe
from lrviz.core.model.logit import Logit
from lrviz.core.questions import QUANTITIES, Question
from lrviz.core.training.run import Track
from lrviz.core.training.settings import OPTIONS, Settings
from lrviz.files import disk
from lrviz.files.disk import atomic, damage_reported, read_bytes, refuse_oversized_archive
from lrviz.files.export.weights import Document, centred_form, from_centred_form
from lrviz.files.workspaces import schema
from lrviz.i18n import _
from lrviz.workspace.origin import Origin
from lrviz.workspace.region import Region
from lrviz.workspace.scene import FIGURES, Display, PinnedRun, RunLabel, Scene
from lrviz.workspace.slides import BuiltInText, Contents, PlainText, Slide

ENDING = ".lrviz"
FORMAT = "lrviz-workspace"
VERSION = 3
_TEXT_KINDS: dict[str, type[str]] = {"typed": str, "built-in": BuiltInText, "plain": PlainText}


def is_scene_file(path: Path) -> bool:
    return path.suffix.lower() == ENDING


def stamp(path: Path) -> tuple[int, int, int] | None:
    """What changes whenever the file is saved. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def write_workspace(path: Path, contents: Contents) -> None:
    """Scenes that share their points store them once."""
    stored: list[Dataset] = []

    def describe(slide: Slide) -> Document:
        scene = slide.scene
        place = next((place for place, data in enumerate(stored) if data.equals(scene.data)), len(stored))
        if place == len(stored):
            stored.append(scene.data)
        return {"data": place} | _describe(scene) | _describe_content(slide)

    screen = describe(contents.screen)
    document = {"format": FORMAT, "version": VERSION, **screen, "slides": list(map(describe, contents.slides))}
    with atomic(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr("workspace.json", json.dumps(document, indent=1, allow_nan=False))
        for place, data in enumerate(stored):
            for name, array in (("points", data.points), ("labels", data.labels), ("test", data.test)):
                if array is not None:
                    with archive.open(_member(name, place), "w") as member:
                        np.save(member, array, allow_pickle=False)
        if file.tell() > disk.LARGEST_FILE:
            raise InputError(_("{name} would be larger than the limit of 1 GB; delete a slide.").format(name=path.name))


def read_workspace(path: Path) -> Contents:
    raw = read_bytes(path)
    with damage_reported(path.name), zipfile.ZipFile(io.BytesIO(raw)) as archive:
        refuse_oversized_archive(archive, path.name)
        document = _read_document(archive, path.name)

        @cache
        def dataset(place: int, features: tuple[str, ...], classes: tuple[str, ...]) -> Dataset:
            def array(name: str) -> Any:
                return np.load(io.BytesIO(archive.read(_member(name, place))), allow_pickle=False)

            test = array("test") if _member("test", place) in archive.namelist() else None
            return Dataset(array("points"), array("labels"), features, classes, test)

        def slide(entry: Document) -> Slide:
            data = dataset(entry["data"], tuple(entry["features"]), tuple(entry["classes"]))
            return _slide(entry, _scene(entry, data))

        try:
            return Contents(slide(document), tuple(map(slide, document["slides"])))
        except InputError as error:
            raise InputError(_("{name} is damaged: {sentence}").format(name=path.name, sentence=error)) from error


def outline(path: Path) -> tuple[str, int, int]:
    """Where a workspace's points came from, how many they are, and how many slides were made in it."""
    with damage_reported(path.name), zipfile.ZipFile(path) as archive, archive.open("labels.npy") as labels:
        np.lib.format.read_magic(labels)
        shape = np.lib.format.read_array_header_1_0(labels)[0]
        document = json.loads(archive.read("workspace.json"))
        return str(document["origin"]["title"]), shape[0], len(document.get("slides", ()))


def _member(name: str, place: int) -> str:
    return f"{name}-{place}.npy" if place else f"{name}.npy"


def _read_document(archive: zipfile.ZipFile, name: str) -> Document:
    document: Document = json.loads(archive.read("workspace.json"))
    if document["format"] != FORMAT:
        raise ValueError("another program's file")
    if document["version"] > VERSION:
        refusal = _("{name} has workspace format {version}, but this lrviz reads up to {newest}; install a newer one.")
        raise InputError(refusal.format(name=name, version=document["version"], newest=VERSION))
    for migrate in (_from_version_1, _from_version_2)[document["version"] - 1 :]:
        document = migrate(document)
    if not schema.matches(document, schema.WORKSPACE):
        raise ValueError("a field of the wrong type")
    return document


def _from_version_1(document: Document) -> Document:
    """Its one scene becomes one slide."""
    origin = document["origin"]
    pasted = origin["title"] == "Pasted table"
    scene: Document = document | {
        "origin": origin | {"title": "" if pasted else origin["title"], "pasted": pasted},
        "pinned": [run | {"label": str(run["name"]), "heights": run["log_likelihoods"]} for run in document["pinned"]],
        "view_settings": {},
        "data": 0,
        "second": "landscape",
        "filled": "",
        "cut": None,
        "caption": "",
        "caption_is_built_in": False,
        "plays": False,
    }
    return scene | {"slides": [scene]}


def _from_version_2(document: Document) -> Document:
    def slide(entry: Document) -> Document:
        origin = entry["origin"]
        return entry | {
            "origin": origin | {"recipe": origin["recipe"] and origin["recipe"] | {"dimensions": 2}},
            "is_from_lesson": entry["caption_is_built_in"],
            "title": {"text": "", "kind": "typed"},
            "caption": {"text": entry["caption"], "kind": "built-in" if entry["caption_is_built_in"] else "plain"},
            "layers": [*entry["layers"], "cut"],
            "learner": "",
            "question": None,
            "first": "canvas",
            "figures": [] if entry["filled"] else list(FIGURES),
            "control": "",
        }

    return slide(document) | {"slides": list(map(slide, document["slides"]))}


def _describe(scene: Scene) -> Document:
    start, display = scene.settings.start, scene.display
    return {
        "features": scene.data.feature_names,
        "classes": scene.data.class_names,
        "origin": asdict(scene.origin),
        "settings": scene.settings.as_dict() | ({"start": centred_form(start)} if isinstance(start, Logit) else {}),
        "carried": scene.warm_start and centred_form(scene.warm_start),
        "step": scene.step,
        "region": display.region,
        "equal_axes": display.equal_axes,
        "layers": sorted(display.layers),
        "probe": display.probe,
        "pinned": [
            {
                "label": label if isinstance(label, str) else label._asdict(),
                "steps": track.steps.tolist(),
                "heights": track.heights.tolist(),
                "path": centred_form(track.logits),
            }
            for label, track in display.pinned
        ],
        "view_settings": dict(display.view_settings),
        "first": display.first,
        "second": display.second,
        "figures": None if display.figures is None else sorted(display.figures),
        "control": display.control,
        "filled": display.filled,
        "cut": display.cut,
        "is_from_lesson": scene.is_from_lesson,
        "learner": scene.learner,
    }


def _describe_content(slide: Slide) -> Document:
    def words(text: str) -> Document:
        return {"text": text, "kind": next(kind for kind, its_type in _TEXT_KINDS.items() if type(text) is its_type)}

    return {
        "title": words(slide.title),
        "caption": words(slide.caption),
        "plays": slide.plays,
        "question": slide.question and slide.question._asdict(),
    }


def _slide(entry: Document, scene: Scene) -> Slide:
    title, caption = (_TEXT_KINDS[entry[key]["kind"]](entry[key]["text"]) for key in ("title", "caption"))
    question = entry["question"] and Question(**entry["question"])
    if question and question.asks not in (*QUANTITIES, "goal"):
        raise ValueError("an unknown kind of question")
    return Slide(scene, caption, entry["plays"], title, question)


def _scene(document: Document, data: Dataset) -> Scene:
    origin, settings, recipe = document["origin"], dict(document["settings"]), document["origin"]["recipe"]
    if recipe:
        recipe = Recipe(**recipe | {key: tuple(map(tuple, recipe[key])) for key in ("means", "spreads")})
    if isinstance(settings["start"], dict):
        settings["start"] = _one_logit(settings["start"])
    elif not isinstance(settings["start"], str):
        settings["start"] = Logit.from_weights(settings["start"], len(data.columns))
    OPTIONS["steps"].check(document["step"])
    region = Region(*map(float, document["region"]))
    probe = tuple(map(float, document["probe"])) if document["probe"] else None
    if probe and len(probe) not in (len(data.columns), max(len(data.columns), 2)):
        raise ValueError("a probe of other features")
    if not region.drawable() or not np.isfinite(probe or 0).all() or (data.is_wide and document["cut"]):
        raise ValueError("not a picture of these points")
    filled = document["filled"] if document["filled"] in ("canvas", "second", "words") else ""
    display = Display(
        region,
        layers=frozenset(document["layers"]),
        probe=probe,
        pinned=tuple(map(_pinned, document["pinned"])),
        filled=filled,
        figures=None if document["figures"] is None else frozenset(document["figures"]),
        cut=_cut(document["cut"]),
        **{name: document[name] for name in ("equal_axes", "view_settings", "first", "second", "control")},
    )
    return Scene(
        data,
        display,
        Origin(**origin | {"recipe": recipe}),
        Settings(**settings),
        document["carried"] and _one_logit(document["carried"]),
        document["step"],
        document["is_from_lesson"],
        document["learner"],
    )


def _cut(ends: Any) -> tuple[tuple[float, float], tuple[float, float]] | None:
    if ends is None:
        return None
    (x1, y1), (x2, y2) = np.asarray_chkfinite(ends, dtype=float).tolist()
    return (x1, y1), (x2, y2)


def _one_logit(form: Document) -> Logit:
    logit = from_centred_form(form)
    if logit.centred.ndim != 1:
        raise ValueError("more than one model")
    return logit


def _pinned(entry: Document) -> PinnedRun:
    steps, values = np.array([entry["steps"], entry["heights"]], dtype=float)
    weights = np.array(entry["path"]["weights"], dtype=float)
    path = Logit(weights, from_centred_form(entry["path"] | {"weights": weights[0]}).frame)
    if path.centred.shape[:-1] != steps.shape or not np.isfinite([steps, values]).all():
        raise ValueError("a run whose parts disagree")
    label = entry["label"]
    if not isinstance(label, str):
        OPTIONS["optimizer"].check(label["optimizer"])
        label = RunLabel(**label)
    return PinnedRun(label, Track(steps, values, path))
