"""Workspace files: a ZIP archive with the points as arrays and everything else as JSON."""

import io
import json
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.core.basics import InputError
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe
from lrviz.core.model.logit import Logit
from lrviz.core.training.run import Track
from lrviz.core.training.settings import OPTIONS, Settings
from lrviz.files.disk import atomic, damage_reported, read_bytes, refuse_oversized_archive
from lrviz.files.export.weights import Document, centred_form, from_centred_form
from lrviz.i18n import _
from lrviz.workspace.origin import Origin
from lrviz.workspace.region import Region
from lrviz.workspace.scene import Display, PinnedRun, RunLabel, Scene

ENDING = ".lrviz"
FORMAT = "lrviz-workspace"
VERSION = 2


def is_scene_file(path: Path) -> bool:
    return path.suffix.lower() == ENDING


def stamp(path: Path) -> tuple[int, int, int] | None:
    """What changes whenever the file is saved. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def write_scene(path: Path, scene: Scene) -> None:
    with atomic(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr("workspace.json", json.dumps(_describe(scene), indent=1, allow_nan=False))
        for name, array in (("points.npy", scene.data.points), ("labels.npy", scene.data.labels)):
            with archive.open(name, "w") as member:
                np.save(member, array, allow_pickle=False)


def read_scene(path: Path) -> Scene:
    raw = read_bytes(path)
    with damage_reported(path.name), zipfile.ZipFile(io.BytesIO(raw)) as archive:
        refuse_oversized_archive(archive, path.name)
        document = json.loads(archive.read("workspace.json"))
        if document["format"] != FORMAT:
            raise ValueError("another program's file")
        if document["version"] > VERSION:
            raise InputError(
                _(
                    "{name} has workspace format {version}, but this lrviz reads up to {newest}; install a newer one."
                ).format(name=path.name, version=document["version"], newest=VERSION)
            )
        if document["version"] == 1:
            document = _from_version_1(document)
        points, labels = (
            np.load(io.BytesIO(archive.read(name)), allow_pickle=False) for name in ("points.npy", "labels.npy")
        )
        try:
            return _rebuild(
                document, Dataset(points, labels, _texts(document["features"]), _texts(document["classes"]))
            )
        except InputError as error:
            raise InputError(_("{name} is damaged: {sentence}").format(name=path.name, sentence=error)) from error


def title_and_count(path: Path) -> tuple[str, int]:
    """Where a workspace's points came from and how many they are, without reading them."""
    with damage_reported(path.name), zipfile.ZipFile(path) as archive, archive.open("labels.npy") as labels:
        np.lib.format.read_magic(labels)
        shape = np.lib.format.read_array_header_1_0(labels)[0]
        return str(json.loads(archive.read("workspace.json"))["origin"]["title"]), shape[0]


def _from_version_1(document: Document) -> Document:
    origin = document["origin"]
    pasted = origin["title"] == "Pasted table"
    return document | {
        "origin": origin | {"title": "" if pasted else origin["title"], "pasted": pasted},
        "pinned": [run | {"label": str(run["name"]), "heights": run["log_likelihoods"]} for run in document["pinned"]],
        "view_settings": {},
    }


def _describe(scene: Scene) -> Document:
    start, display = scene.settings.start, scene.display
    return {
        "format": FORMAT,
        "version": VERSION,
        "features": scene.data.feature_names,
        "classes": scene.data.class_names,
        "origin": asdict(scene.origin),
        "settings": scene.settings.as_dict() | ({"start": centred_form(start)} if isinstance(start, Logit) else {}),
        "carried": scene.carried and centred_form(scene.carried),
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
    }


def _rebuild(document: Document, data: Dataset) -> Scene:
    origin, settings, recipe = document["origin"], document["settings"], document["origin"]["recipe"]
    if recipe:
        recipe = Recipe(**recipe | {key: tuple(map(tuple, recipe[key])) for key in ("means", "spreads")})
    if isinstance(settings["start"], dict):
        settings["start"] = _one_logit(settings["start"])
    elif not isinstance(settings["start"], str):
        settings["start"] = Logit.from_weights(settings["start"])
    OPTIONS["steps"].check(document["step"])
    region = Region(*map(float, document["region"]))
    probe = document["probe"] and (float(document["probe"][0]), float(document["probe"][1]))
    if not region.drawable() or len(data.columns) != 2 or not np.isfinite(probe or 0).all():
        raise ValueError("not a picture of two features")
    layers, pinned = frozenset(_texts(document["layers"])), tuple(map(_pinned, document["pinned"]))
    return Scene(
        data,
        Display(region, bool(document["equal_axes"]), layers, probe, pinned, dict(document["view_settings"])),
        Origin(
            str(origin["title"]),
            recipe,
            str(origin["example"]),
            int(origin["skipped"]),
            bool(origin["edited"]),
            bool(origin["pasted"]),
        ),
        Settings(**settings),
        document["carried"] and _one_logit(document["carried"]),
        document["step"],
    )


def _one_logit(form: Document) -> Logit:
    logit = from_centred_form(form)
    if logit.centred.ndim != 1:
        raise ValueError("more than one model")
    return logit


def _pinned(entry: Document) -> PinnedRun:
    steps, values = np.array([entry["steps"], entry["heights"]], dtype=float)
    path = from_centred_form(entry["path"])
    if path.centred.shape[:-1] != steps.shape or not np.isfinite([steps, values]).all():
        raise ValueError("a run whose parts disagree")
    label = entry["label"]
    if not isinstance(label, str):
        OPTIONS["optimizer"].check(label["optimizer"])
        label = RunLabel(
            label["optimizer"], label["rate"] and float(label["rate"]), float(label["l2"]), bool(label["raw"])
        )
    return PinnedRun(label, Track(steps, values, path))


def _texts(values: list[Any]) -> list[str]:
    return [str(value) for value in values]
