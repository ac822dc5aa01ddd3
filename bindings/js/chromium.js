// Headless Chromium, for the tests and the benchmark. It can reach nothing but loopback.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
    return chromium.launch({
        executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
        args: [
            "--disable-gpu",
            "--disable-3d-apis", // WebGL in software takes many times as long as a canvas
            "--disable-quic",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    });
}
