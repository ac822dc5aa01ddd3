// The bundler puts the compiled core here.
declare module "graze.wasm" {
    const binary: Uint8Array<ArrayBuffer>;
    export default binary;
}
