// The installed package in Chromium: in a bare page, through Vite, and with Phaser.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import * as vite from "vite";
import { blocksOfManual, run, source } from "./support.js";

const { launch } = await import(source("bindings/js/chromium.js"));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const files = createServer(async ({ url }, response) => {
    const body = await readFile(join(".", url)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(url)] ?? "text/plain" }).end(body);
});
await once(files.listen(0, "127.0.0.1"), "listening");
const browser = await launch();
after(async () => {
    await browser.close();
    files.close();
});

const resultOf = async (page) => (await page.waitForFunction("window.result")).jsonValue();

async function visit(path, use = resultOf, server = files) {
    const page = await browser.newPage({ viewport: { width: 960, height: 566 } });
    page.setDefaultTimeout(180_000);
    const failed = new Promise((_, reject) => {
        page.on("pageerror", reject);
        page.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
    });
    const used = page.goto(`http://127.0.0.1:${server.address().port}/${path}`).then(() => use(page));
    return Promise.race([failed, used]).finally(() => page.close());
}

const expected = { scenario: run(process.env.GRAZE_SCENARIO), pixels: 12 };

test("a bare page", async () => {
    assert.deepEqual(await visit("pages/bare.html"), expected);
});

test("Vite's dev server", async (context) => {
    const server = await vite.createServer({ root: "pages", logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
    context.after(() => server.close());
    await server.listen();
    assert.deepEqual(await visit("", resultOf, server.httpServer), expected);
});

test("Vite's build", async () => {
    await vite.build({ root: "pages", base: "./", logLevel: "error" });
    assert.deepEqual(await visit("pages/dist/index.html"), expected);
});

test("a map from a layer is solid where Phaser paints it, and the manual's hero lands on it", async () => {
    writeFileSync("manual-phaser.js", blocksOfManual().find((code) => code.includes("addHero")));
    const { fitting, large, landed, oneWay, refusal } = await visit("pages/layer.html");
    assert.ok(fitting.solid > 1000 && large.solid > 1000);
    assert.deepEqual([fitting.wrong, large.wrong, landed, oneWay], [0, 0, 22, "oneWay"]);
    assert.match(refusal, /column 0, row 1/);
});

test("the game is played to its first coin, among thousands of bullets", async () => {
    await vite.build({ root: "example", base: "./", logLevel: "error", build: { minify: false } });
    await visit("example/dist/index.html", async (page) => {
        await page.getByText(/^0 coins.* \d{4} bullets/).waitFor();
        await page.keyboard.down("ArrowRight");
        await page.getByText(/^[1-9] coins/).waitFor();
        await page.screenshot({ path: join(process.env.GRAZE_PACKAGES, "pollen.png") });
    });
});
