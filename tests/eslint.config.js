import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["tests/results/"] },
  js.configs.recommended,
  { files: ["static/**"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  // Tests run in Node, and hand functions to the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
