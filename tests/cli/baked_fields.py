"""Fails if a struct of sprite.h, level.h, property.h or tilemap.h has a field that `graze bake` never writes.

Bake leaves out some fields that are zero, so the files here give each of those a value.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOT_BAKED = {"grz_cell", "grz_hitbox_hit", "grz_hitbox_pair"}  # the answers to queries

MAP = """<map infinite="1" tilewidth="16" tileheight="16">
<tileset firstgid="1">
<tile id="0"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
<tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile>
</tileset>
<layer><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,3758096386</chunk></data></layer>
<objectgroup><object><polyline points="0,0 4,4"/></object></objectgroup>
<properties><property name="speed" value="0.5"/></properties>
</map>"""
PROJECT = """{"defs": {}, "levels": [{"layerInstances": [], "fieldInstances": [{"__value": {"cx": 0}}]}]}"""
ATLAS = """{"frames": [{"frame": {"w": 1, "h": 1}}],
"meta": {"frameTags": [{"from": 0, "to": 0}], "slices": [{"keys": [{"bounds": {"w": 1, "h": 1}}]}]}}"""


def declared_fields():
    """The type of each (struct, field)."""
    fields = {}
    for header in "sprite.h", "level.h", "property.h", "tilemap.h":
        text = re.sub(r"/\*.*?\*/", "", (ROOT / "include/graze" / header).read_text(), flags=re.S)
        for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, re.S):
            for line in body.split(";"):
                words = re.findall(r"\w+", re.sub(r"\b(?:const|struct)\b|\[.*?\]|GRZ_RESERVED.*", "", line))
                fields.update({(struct, name): words[0] for name in words[1:]})
    return {key: kind for key, kind in fields.items() if key[0] not in NOT_BAKED}


def written_fields(source, declared):
    """Each (struct, field) that has a designator, by following the types down the braces."""
    written = set()
    for kind, value in re.findall(r"^(?:static )?const (\w+) \S+ = (\{.*?^\});", source, re.S | re.M):
        inside = []
        for brace, field in re.findall(r"([{}])|\.(\w+) =", value):
            if field:
                written.add((inside[-1], field))
                kind = declared.get((inside[-1], field))
            elif brace == "{":
                inside.append(kind)
            else:
                kind = inside.pop()
    return written


with tempfile.TemporaryDirectory() as folder:
    Path(folder, "map.tmx").write_text(MAP)
    Path(folder, "world.ldtk").write_text(PROJECT)
    Path(folder, "art.json").write_text(ATLAS)
    subprocess.run([sys.argv[1], "draw", "map.tmx", "--scale", "1", "-o", "art.png"], cwd=folder, check=True)
    baked = subprocess.check_output([sys.argv[1], "bake", "map.tmx", "world.ldtk", "art.json"], cwd=folder, text=True)

declared = declared_fields()
assert ("grz_tag", "last") in declared and ("grz_tilemap", "chunk_rows") in declared
missing = sorted(declared.keys() - written_fields(baked, declared))
if missing:
    sys.exit("graze bake does not write " + ", ".join(map(".".join, missing)))
