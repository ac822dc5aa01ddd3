import json
import subprocess

import pytest

import graze2d as g
from test_cases import shape


def test_the_projects_files_read_as_the_command_reads_them(root, build):
    folders = "examples/shmup/assets", "tests/release1/frozen/files"
    paths = [path for folder in folders for path in (root / folder).glob("*.hitbox.json")]
    assert len(paths) >= 16
    for path in paths:
        stem = path.name.removesuffix(".hitbox.json")
        art = next(art for suffix in (".aseprite", ".json", ".png")
                   if (art := path.with_name(stem + suffix)).exists())
        sprite = json.loads(subprocess.check_output([build / "graze", "inspect", "--json", art]))
        file = g.load_hitboxes(path)
        for index, expected in enumerate(sprite["frames"]):
            frame = file.frame(index)
            has_slices = stem == "hero"  # which give its pivot, and the hitboxes that the file omits
            if has_slices and index not in (1, 2):
                assert frame.hitboxes == ()
                continue
            if not has_slices:
                assert list(frame.pivot) == expected["pivot"], path
            assert [(h.name, h.shape, h.properties) for h in frame.hitboxes] == [
                (h["name"], shape(h), h.get("properties") or {}) for h in expected["hitboxes"]], path


def load(folder, text, encoding="utf-8", **options):
    (folder / "a.hitbox.json").write_text(text, encoding)
    return g.load_hitboxes(folder / "a.hitbox.json", **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_runs_masks_properties_and_flips(tmp_path, encoding):
    text = """{"version": 1, "hitboxes": [{"name": "é", "mask": ["#.", "##"], "at": [1, 2],
        "properties": {"hp": 8, "tip": {"$point": [1, 2]}, "in": [{"$color": "#ff8000ff"}]}}],
        "frames": {"2-3": {"hitboxes": []}, "5": {"pivot": [2, 2]}}}"""
    file = load(tmp_path, text, encoding, frame_size=(16, 16))
    assert [len(file.frame(i).hitboxes) for i in range(6)] == [1, 1, 0, 0, 1, 1]
    assert file.frame(0).hitboxes[0].properties == {"hp": 8, "tip": (1, 2), "in": ["#ff8000ff"]}
    assert file.frame(0).shape("é").mask.count() == 3 and file.frame(0).shape("e") is None
    assert file.frame(0).place(100, 0, flip_x=True)[0].shape.bounds == (113, 2, 2, 2)
    assert file.frame(5).place(100, 0, flip_x=True)[0].shape.bounds == (99, 0, 2, 2)
    with pytest.raises(g.Error, match="frame_size"):
        load(tmp_path, text).frame(0).place(0, 0, flip_x=True)


@pytest.mark.parametrize("rest, words", [
    ('"version": 2', "version 2"),
    ('"version": true', "whole number"),
    ('"pivot": [1,]', "line 1"),
    ('"frames": {"3-1": {}}', 'frames "3-1": a key here'),
    ('"frames": {"0-2": {}, "2": {}}', "frame 2 is given twice"),
    ('"hitboxes": [7]', "hitbox 0: it must be an object"),
    ('"hitboxes": [{"name": "a"}]', 'hitbox 0 "a": a hitbox needs exactly one'),
    ('"hitboxes": [{"mask": ["#", "##"]}]', "rows of one length"),
    ('"hitboxes": [{"box": [1, 2, 3, "4"]}]', '"box" needs 4 numbers'),
    ('"frames": {"1": {"hitboxes": [{"name": "a", "circle": [0, 0, -1]}]}}',
     'frames "1": hitbox 0 "a": a size, radius, scale or count is negative'),
])
def test_an_error_names_the_place(tmp_path, rest, words):
    with pytest.raises(g.Error, match=f"a.hitbox.json: .*{words}"):
        load(tmp_path, f'{{"version": 1, {rest}}}')


def test_a_misspelt_key_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match='"hitboxs" is passed over'):
        load(tmp_path, '{"version": 1, "hitboxs": [], "comment": ""}')
