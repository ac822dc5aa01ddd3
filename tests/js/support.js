import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";

export const source = (...path) => join(process.env.GRAZE_SOURCE, ...path);

export function run(program, args = [], options = {}) {
    return execFileSync(program, args, { encoding: "utf8", ...options });
}

/** Without classes, so that it compares with a literal. */
export const plain = (value) => JSON.parse(JSON.stringify(value));

/** Finalizers run between tasks, and an object may be held by one that is itself garbage. */
export async function collect() {
    for (let i = 0; i < 3; i++) {
        await setImmediate();
        globalThis.gc();
        await setImmediate();
    }
}

export function seeded(seed) {
    return (low, high) => {
        seed = (seed * 48271) % 2147483647;
        return low + (seed % ((high - low) * 60)) / 60;
    };
}

/** The code on the installed package's page. */
export function blocksOfManual() {
    const page = readFileSync("node_modules/graze2d/README.md", "utf8");
    return Array.from(page.matchAll(/^```js\n(.*?)^```/gms), (match) => match[1]);
}
