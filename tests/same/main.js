// What main.c does, for the scenario as a WebAssembly module: node main.js MODULE
const bytes = require("fs").readFileSync(process.argv[2]);
const wasm = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;

const name = new Uint8Array(wasm.memory.buffer, wasm.grz_kernel());
console.log(String.fromCharCode(...name.subarray(0, name.indexOf(0))));
for (let part = 0; part < 8; part++) {
    console.log(BigInt.asUintN(64, wasm.scenario_hash(part)).toString(16).padStart(16, "0"));
}
