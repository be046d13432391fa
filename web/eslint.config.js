import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["app/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["offline.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["test/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
