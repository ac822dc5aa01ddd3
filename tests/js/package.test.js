// The package as its users get it: its page, its types and its size.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as graze from "graze2d";
import { blocksOfManual, run, source } from "./support.js";

test("each block of the page prints what its comments say", () => {
    assert.ok(blocksOfManual().length >= 6);
    for (const code of blocksOfManual()) {
        const lines = Array.from(code.matchAll(/console\.log.*\/\/ (.*)/g), (match) => `${match[1]}\n`);
        assert.equal(run(process.execPath, ["--input-type=module"], { input: code }), lines.join(""));
    }
});

test("the page names each function", () => {
    const page = readFileSync("node_modules/graze2d/README.md", "utf8");
    const missing = Object.keys(graze).filter((name) => /^[a-z]/.test(name) && !page.includes(`\`${name}`));
    assert.deepEqual(missing, []);
});

test("the types stand by themselves, with no DOM, and catch mistakes", () => {
    const code = `import { Batch, circle, ray, World } from "graze2d";
        const world = new World<{ name: string }>();
        export const name: string | undefined = world.step()[0]?.a.data.name;
        world.overlap(circle(0, 0, 1), { layers: 1 })[0].data.name;
        // @ts-expect-error: it may be the map
        world.overlap(circle(0, 0, 1), { blocking: true })[0].data;
        // @ts-expect-error: a miss is null
        ray(0, 0, 1, 1, circle(0, 0, 1)).time;
        // @ts-expect-error: no such option
        world.add(circle(0, 0, 1), 0, 0, { layer_mask: 1 });
        // @ts-expect-error: no size
        new Batch({ x: [0], y: [0] });`;
    writeFileSync("typed.ts", code);
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022"];
    run(source("bindings/js/node_modules/.bin/tsc"), [...flags, "typed.ts"], { stdio: "inherit" });
});

test("it has no dependency, and has not grown", () => {
    assert.equal(JSON.parse(readFileSync("node_modules/graze2d/package.json")).dependencies, undefined);
    assert.ok(gzipSync(readFileSync("node_modules/graze2d/graze2d.js")).length < 400_000);
});
