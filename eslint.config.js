import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["resources/phone/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/phone/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
