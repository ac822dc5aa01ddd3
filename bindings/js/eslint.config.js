// For the whole project. lint.sh runs it from the root of the checkout.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const inBrowser = ["web/page/**", "tests/js/pages/**", "bindings/js/bench/{shots,walkers,timing}.js"];

export default defineConfig(
    js.configs.recommended,
    { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "prefer-const": "error" } },
    { files: inBrowser, languageOptions: { globals: globals.browser } },
    { files: ["**/*.{js,mjs}"], ignores: inBrowser, languageOptions: { globals: globals.node } },
    { files: ["tests/same/main.js"], languageOptions: { sourceType: "commonjs" } },
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.strict],
        // C's enums share one namespace.
        rules: { "@typescript-eslint/no-duplicate-enum-values": "off" },
    },
);
