// The same answers as C: the scenario, the query cases, and what the command reads in hitbox files.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { HitboxFile, version } from "graze2d";
import { answer, shapeToJson } from "./query.js";
import { scenario } from "./scenario.js";
import { plain, run, source } from "./support.js";

test("the scenario prints what C's does, and plays on from C's snapshot", () => {
    const printed = run(process.env.GRAZE_SCENARIO);
    assert.equal(scenario(), printed);
    assert.equal(scenario(Buffer.from(/snapshot (\w+)/.exec(printed)[1], "hex")), printed);
});

test("the version is the core's", () => {
    assert.ok(readFileSync(source("include/graze/base.h"), "utf8").includes(`VERSION "${version}"`));
    assert.equal(JSON.parse(readFileSync("node_modules/graze2d/package.json")).version, version);
});

// These are errors of the text format alone, which has no counterpart here.
const SKIPPED = new Set(["ticks are whole", "a number that does not fit", "a sweep has no graze"]);

/** The command prints a direction to 8 places, and a time may be early by 1/32,768. */
function assertMatches(key, actual, expected, name) {
    if (key === "t") return assert.ok(expected - actual >= 0 && expected - actual <= 2 ** -15, name);
    const round = (_, n) => (typeof n === "number" && /normal/.test(key) ? +n.toFixed(8) : n);
    assert.deepEqual(JSON.parse(JSON.stringify(actual, round)), expected, `${name}: ${key}`);
}

for (const file of readdirSync(source("tests/cases")).filter((name) => name.endsWith(".jsonl"))) {
    test(`the cases of ${file}`, () => {
        const lines = readFileSync(source("tests/cases", file), "utf8").trim().split("\n");
        assert.ok(lines.length >= 14);
        for (const { name, expect, ...query } of lines.map((line) => JSON.parse(line))) {
            if (SKIPPED.has(name)) continue;
            if (expect.error) {
                assert.throws(() => answer(query), (error) => /graze2d\.js/.test(error.stack), name);
                continue;
            }
            const actual = answer(query);
            for (const key in expect) assertMatches(key, actual[key], expect[key], name);
        }
    });
}

test("hitbox files hold what the command finds in them", () => {
    let compared = 0;
    for (const folder of ["examples/shmup/assets", "tests/import/fixtures", "tests/release1/frozen/files"]) {
        const names = readdirSync(source(folder));
        for (const name of names.filter((each) => each.endsWith(".hitbox.json"))) {
            const sprite = [".json", ".png", ".aseprite"]
                .map((ending) => name.replace(".hitbox.json", ending))
                .find((each) => names.includes(each));
            const seen = JSON.parse(run(process.env.GRAZE_CLI, ["inspect", "--json", source(folder, sprite)]));
            const text = readFileSync(source(folder, name), "utf8");
            const file = new HitboxFile(text);
            seen.frames.forEach(({ hitboxes, pivot }, index) => {
                const frame = file.frame(index);
                // Where the file is silent, the command shows what the sprite itself has.
                if (!JSON.parse(text).hitboxes && frame.hitboxes.length === 0) return;
                if (JSON.parse(text).pivot) assert.deepEqual([frame.pivot.x, frame.pivot.y], pivot);
                for (const hitbox of hitboxes) {
                    delete hitbox.fairness;
                    hitbox.properties ??= {};
                }
                const read = frame.hitboxes.map(({ shape, ...rest }) => ({ ...rest, ...shapeToJson(shape) }));
                assert.deepEqual(plain(read), hitboxes, `${name}, frame ${index}`);
                compared += hitboxes.length;
            });
        }
    }
    assert.ok(compared > 50);
});
