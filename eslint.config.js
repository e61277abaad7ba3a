import js from "@eslint/js";
import globals from "globals";

const NO_MARKUP = "Build elements with dom.js, so that a name can never become markup.";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: NO_MARKUP })),
      ],
    },
  },
  {
    // An offline replay holds these three folders and no other.
    files: ["**/static/{ui,board,viewer}/*.js"],
    rules: { "no-restricted-imports": ["error", { patterns: ["fogwalk/app/*", "fogwalk/pages/*", "./*", "../*"] }] },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
