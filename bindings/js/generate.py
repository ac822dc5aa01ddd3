"""The raw layer of graze2d: the wasm's functions and layouts, and its structs as objects."""

import re
from dataclasses import dataclass

import headers

BANNER = "// Generated from the C headers by scripts/bindings. Do not edit.\n"


@dataclass(frozen=True)
class Form:
    """How a struct looks from JavaScript. Each list is of words with spaces between."""

    name: str
    hidden: str = ""  # fields that the layer above handles, or that it does not offer
    extra: str = ""  # options that the layer above adds
    required: str = ""


RESULTS = {
    "grz_vec": Form("Vec"),
    "grz_rect": Form("Rect"),
    "grz_cell": Form("Cell"),
    "grz_contact": Form("Contact"),
    "grz_impact": Form("Impact", "hit"),
    "grz_timed_hit": Form("TimedHit"),
    "grz_pair": Form("Pair"),
    "grz_neighbour": Form("Neighbour"),
    "grz_shot_hit": Form("ShotHit"),
    "grz_touch": Form("Touch", "hit"),
    "grz_laser_touch": Form("LaserTouch"),
    "grz_laser_contact": Form("LaserContact"),
    "grz_hitbox_pair": Form("HitboxPair"),
    "grz_moved": Form("MovedFields", "blocked touch_count"),
    "grz_slide_contact": Form("SlideContactFields", "body"),
    "grz_slid": Form("SlidFields", "contact_count floor wall"),
    "grz_event": Form("EventFields", "a b a_user b_user cell"),
}

OPTIONS = {
    "grz_pose": Form("Pose"),
    "grz_transform": Form("Transform"),
    "grz_pixels": Form("PixelFields", "data width height pitch format use_key clear_index"),
    "grz_decompose_options": Form("DecomposeOptions"),
    "grz_sweep_options": Form("SweepOptions"),
    "grz_swing": Form("Swing", required="angle"),
    "grz_sector": Form("Sector", required="x y radius angle spread"),
    "grz_query": Form("Query", "slice slice_count stats"),
    "grz_grid_options": Form("GridOptions"),
    "grz_grid_query": Form("GridQueryFields", "ignore ignore_count first_only stats", "ignore"),
    "grz_separate_options": Form("SeparateFields", "weight immovable", "weight immovable"),
    "grz_tile": Form("TileFields", "shapes shape_count", "shapes", "kind"),
    "grz_solid": Form("Solid", required="box"),
    "grz_move_options": Form(
        "MoveFields",
        "nudge_sides solids solid_count touches touch_capacity",
        "nudgeSides solids touches",
    ),
    "grz_slide_options": Form("SlideFields", "contacts contact_capacity", "contacts"),
    "grz_world_options": Form("WorldFields", "bodies pairs parts", "map mapLayers masks"),
    "grz_body_options": Form("BodyFields", "user", "data"),
    "grz_part_layers": Form("PartLayers", "name"),
    "grz_world_query": Form("WorldQueryFields", "ignore first_only", "ignore"),
    "grz_world_separate_options": Form(
        "WorldSeparateFields", "weights moves count slide", "weights moves slide"
    ),
}

# Enums that JavaScript spells as strings, with the prefix that those drop.
NAMED = {
    "grz_status": "GRZ_ERROR_",
    "grz_shape_kind": "GRZ_",
    "grz_format": "GRZ_",
    "grz_angle_unit": "GRZ_",
    "grz_hit_kind": "GRZ_",
    "grz_tile_kind": "GRZ_TILE_",
    "grz_event_kind": "GRZ_",
}

# In C, a zero in one of these stands for the default. Here it is refused, and absence does that.
NOT_ZERO = {"layers", "layer_mask", "max_slope", "max_push", "min_alpha"}
FLAGS_IN_WORDS = {"swept"}
VIEWS = {"double": "Float64", "int32_t": "Int32", "uint32_t": "Uint32", "uint8_t": "Uint8"}
CHECKS = {"double": "number", "uint32_t": "bits", "uint8_t": "byte"}
NESTED = {"grz_vec": ("XY", "putVec"), "grz_rect": ("Box", "putRect")}


def camel(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name.lower())


def type_name(enum: str) -> str:
    return enum.removeprefix("grz_").title().replace("_", "")


def table_name(enum: str) -> str:
    return enum.removeprefix("grz_").upper() + "_NAMES"


def wrap(head: str, items: list[str], tail: str, separator: str = ",") -> str:
    lines = [head]
    for item in [item + separator for item in items[:-1]] + [f"{items[-1]}{tail}"]:
        if len(lines[-1]) + len(item) >= 100:
            lines.append("   ")
        lines[-1] += item if lines[-1].endswith(("(", "[")) else " " + item
    return "\n".join(lines) + "\n"


def fields_of(struct: headers.Struct, hidden: str = "") -> list[headers.Field]:
    if gone := set(hidden.split()) - {field.name for field in struct.fields}:
        raise KeyError(f"the headers no longer have the fields {gone}")
    skipped = ["reserved", "reserved_too", *hidden.split()]
    return [field for field in struct.fields if field.name not in skipped]


def raw(api: headers.Api) -> str:
    def wasm_type(c_type: str) -> str:
        return {"void": "void", "grz_body": "bigint", "uint64_t": "bigint"}.get(c_type, "number")

    text = BANNER + "\n/** @internal */\nexport interface Core {\n"
    for name, function in api.functions.items():
        types = [function.returns, *function.parameters.values()]
        if name.startswith("grz_") and not any(c_type in api.structs for c_type in types):
            each = [f"{key}_: {wasm_type(c_type)}" for key, c_type in function.parameters.items()]
            text += f"    {name}({', '.join(each)}): {wasm_type(function.returns)};\n"
    constants = [
        f"{name.removeprefix('GRZ_')} = {value}"
        for name, value in api.constants.items()
        if name.startswith("GRZ_")
    ]
    text += "}\n\n/** @internal */\n" + wrap("export const enum GRZ {", constants, " }")
    for name, struct in api.structs.items():
        if name.startswith("grz_"):
            offsets = [f"{field.name} = {field.offset}" for field in fields_of(struct)]
            head = f"/** @internal */ export const enum {name} {{"
            text += wrap(head, [*offsets, f"SIZE = {struct.size}"], " }")
    return text


def names(api: headers.Api, enum: str) -> str:
    members = api.enums[enum]
    if [abs(api.constants[member]) for member in members] != list(range(len(members))):
        raise ValueError(f"{enum} has a gap")
    words = [f'"{camel(m.removeprefix(NAMED[enum]).removeprefix("GRZ_"))}"' for m in members]
    table = wrap(f"export const {table_name(enum)} = [", words, "] as const;")
    return f"\n{table}export type {type_name(enum)} = (typeof {table_name(enum)})[number];\n"


def result(api: headers.Api, struct: str, form: Form) -> str:
    members, reads = "", ""
    for field in fields_of(api.structs[struct], form.hidden):
        key, at = camel(field.name), f"at + {field.offset}"
        if field.type in RESULTS:
            members += f"    readonly {key} = new {RESULTS[field.type].name}();\n"
            reads += f"    read{RESULTS[field.type].name}({at}, out.{key});\n"
        elif field.type in NAMED:
            table = table_name(field.type)
            members += f"    {key}: {type_name(field.type)} = {table}[0];\n"
            reads += f"    out.{key} = item({table}, view.getInt32({at}, true));\n"
        elif field.type == "bool" or field.name in FLAGS_IN_WORDS:
            members += f"    {key} = false;\n"
            reads += f"    out.{key} = view.getUint8({at}) !== 0;\n"
        else:
            members += f"    {key} = 0;\n"
            reads += f"    out.{key} = view.get{VIEWS[field.type]}({at}, true);\n"
    return (
        f"\nexport class {form.name} {{\n{members}}}\n/** @internal */\n"
        f"export function read{form.name}<T extends {form.name}>(at: number, out: T): T {{\n"
        f"{reads}    return out;\n}}\n"
    )


def option(field: headers.Field) -> tuple[str, str]:
    """Its type in TypeScript, and the statement that stores it."""
    key, at = camel(field.name), f"at + {field.offset}"
    named = f'{key}, "{key}"'
    if field.name == "scale":
        return "number | XY", f"putScale({at}, {key})"
    if field.type in NESTED:
        return NESTED[field.type][0], f"{NESTED[field.type][1]}({at}, {named})"
    if field.type in NAMED:
        value = f"choice({named}, {table_name(field.type)})"
        return type_name(field.type), f"view.setInt32({at}, {value}, true)"
    if field.type == "bool":
        return "boolean", f"view.setUint8({at}, flag({named}))"
    value = f"{CHECKS[field.type]}({named})"
    value = f'notZero({value}, "{key}")' if field.name in NOT_ZERO else value
    order = "" if field.type == "uint8_t" else ", true"
    return "number", f"view.set{VIEWS[field.type]}({at}, {value}{order})"


def options(api: headers.Api, struct: str, form: Form) -> str:
    fields = fields_of(api.structs[struct], form.hidden)
    keys = [camel(field.name) for field in fields]
    members, writes = "", ""
    for key, (ts_type, write) in zip(keys, map(option, fields)):
        needed = key in form.required.split()
        members += f"    {key}: {ts_type};\n" if needed else f"    {key}?: {ts_type} | undefined;\n"
        guard = "" if needed else f"if ({key} !== undefined) "
        writes += f"        {guard}{write};\n"
    known = [f'"{key}"' for key in keys + form.extra.split()]
    optional = "" if form.required else " | undefined"
    return (
        f"\nexport interface {form.name} {{\n{members}}}\n"
        + wrap(f"const keysOf{form.name} = new Set([", known, "]);")
        + f"/** @internal */\nexport function write{form.name}(given: {form.name}{optional}, "
        f"at = blank({api.structs[struct].size})): number {{\n"
        + ("    if (given === undefined) return at;\n" if optional else "")
        + f"    hold();\n    try {{\n        checkKeys(given, keysOf{form.name});\n"
        f"        const {{ {', '.join(keys)} }} = given;\n{writes}"
        "    } finally {\n        letGo();\n    }\n    return at;\n}\n"
    )


def structs(api: headers.Api) -> str:
    return (
        BANNER
        + 'import { bits, byte, checkKeys, choice, flag, item, notZero, number } '
        + 'from "./check.js";\n'
        + 'import { view } from "./heap.js";\n'
        + 'import { type Box, putRect, putScale, putVec, type XY } from "./plain.js";\n'
        + 'import { blank, hold, letGo } from "./scratch.js";\n'
        + "".join(names(api, enum) for enum in NAMED)
        + "".join(result(api, struct, form) for struct, form in RESULTS.items())
        + "".join(options(api, struct, form) for struct, form in OPTIONS.items())
    )


def generate() -> dict[str, str]:
    api = headers.read("wasm32")
    return {"src/raw.ts": raw(api), "src/structs.ts": structs(api)}
