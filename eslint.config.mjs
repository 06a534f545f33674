import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" } },
  {
    // Pages are opened from file://, where browsers load classic scripts only.
    files: ["src/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    files: ["src/**/*.cjs"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["tests/browser/**/*.mjs", "bench/*.{js,mjs}"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
