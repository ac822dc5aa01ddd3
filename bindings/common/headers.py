"""The public headers as data, for the generators of the raw layers. Clang does the parsing."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SOURCE = '#include <graze/graze.h>\n#include "pool.h"\n'
PREFIXES = ("grz_", "grzb_", "GRZ_", "GRZB_")

Node = dict[str, Any]


@dataclass(frozen=True)
class Field:
    name: str
    type: str  # as C spells it, such as "const grz_shape *" or "grz_fixed_vec[16]"
    offset: int


@dataclass(frozen=True)
class Struct:
    size: int
    fields: list[Field]


@dataclass(frozen=True)
class Function:
    returns: str
    parameters: dict[str, str]  # name: type


@dataclass(frozen=True)
class Api:
    """Each part is in the order of the headers."""

    constants: dict[str, int]  # of every enum, named or not
    enums: dict[str, list[str]]
    typedefs: dict[str, str]  # "grz_body": "uint64_t", "grz_world": "struct grz_world"
    structs: dict[str, Struct]
    functions: dict[str, Function]


def declarations(source: str, target: str) -> list[Node]:
    command = ["clang", f"--target={target}", "-ffreestanding", "-fsyntax-only", "-xc", "-"]
    command += ["-Iinclude", "-Ibindings/common", "-Xclang", "-ast-dump=json"]
    dump = subprocess.check_output(command, input=source, text=True, cwd=ROOT)
    return list(json.loads(dump)["inner"])


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"]).replace("_Bool", "bool")


def evaluate(expressions: list[str], target: str) -> Iterator[int]:
    """The values of constant expressions, which clang folds into the lengths of arrays."""
    bias = 1 << 16  # a length cannot be negative
    arrays = [f"extern char value_{i}[({e}) + {bias}];" for i, e in enumerate(expressions)]
    for node in declarations(SOURCE + "\n".join(arrays), target)[-len(arrays) :]:
        yield int(type_of(node).removeprefix("char[").removesuffix("]")) - bias


def read(target: str = "wasm32") -> Api:
    """The freestanding API, with the layouts that its structs have on a target triple."""
    names: list[str] = []
    enums: dict[str, list[str]] = {}
    typedefs: dict[str, str] = {}
    records: dict[str, list[Node]] = {}
    functions: dict[str, Function] = {}
    for node in declarations(SOURCE, target):
        kind, name = node["kind"], node.get("name", "")
        members = [member["name"] for member in children(node, "EnumConstantDecl")]
        names += [member for member in members if member.startswith(PREFIXES)]
        if not name.startswith(PREFIXES):
            continue
        if kind == "EnumDecl":
            enums[name] = members
        elif kind == "TypedefDecl":
            typedefs[name] = type_of(node)
        elif kind == "RecordDecl" and node.get("completeDefinition"):
            records[name] = children(node, "FieldDecl")
        elif kind == "FunctionDecl":
            parameters = {p["name"]: type_of(p) for p in children(node, "ParmVarDecl")}
            functions[name] = Function(type_of(node).partition("(")[0].strip(), parameters)

    layout = [f"sizeof({name})" for name in records]
    layout += [f"offsetof({name}, {f['name']})" for name in records for f in records[name]]
    values = evaluate(names + layout, target)
    constants = {name: next(values) for name in names}
    sizes = {name: next(values) for name in records}
    structs = {
        name: Struct(sizes[name], [Field(f["name"], type_of(f), next(values)) for f in fields])
        for name, fields in records.items()
    }
    return Api(constants, enums, typedefs, structs, functions)
