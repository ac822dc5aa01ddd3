// Runs the scenes in Chromium, where Phaser is at home, and prints a table.
import { buildSync } from "esbuild";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { launch } from "../chromium.js";

const entryPoints = [fileURLToPath(new URL("scenes.js", import.meta.url))];
const bundle = buildSync({ entryPoints, bundle: true, write: false, globalName: "scenes", logLevel: "error" });
// An isolated page has a finer clock.
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const server = createServer((_, response) => response.writeHead(200, headers).end("<!doctype html>"));
await once(server.listen(0, "127.0.0.1"), "listening");
const browser = await launch();
try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.addScriptTag({ content: bundle.outputFiles[0].text });
    const rows = await page.evaluate(() => globalThis.scenes.measureAll());
    const round = (value) => Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString("en");
    console.log("| Each tick | Graze, µs | Peer | µs | Ratio |\n| --- | ---: | --- | ---: | ---: |");
    for (const { name, graze, peer, theirs } of rows) {
        console.log(`| ${name} | ${round(graze)} | ${peer} | ${round(theirs)} | ${round(theirs / graze)}× |`);
    }
} finally {
    await browser.close();
    server.close();
}
