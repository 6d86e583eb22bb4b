// ESLint checks nothing above the folder that it runs in. So `npm run lint` starts it at the top of
// the repository, and the paths here begin there.

import js from "@eslint/js";
import globals from "globals";

const PAGE = "server/src/web/page";

/** One statement does one thing. */
const PLAIN_CODE = {
  eqeqeq: "error",
  "no-multi-assign": "error",
  "no-nested-ternary": "error",
  "no-restricted-syntax": [
    "error",
    {
      selector:
        "VariableDeclarator[id.type=ArrayPattern][init.type=ArrayExpression]," +
        "AssignmentExpression[left.type=ArrayPattern][right.type=ArrayExpression]",
      message: "Assign each value in a statement of its own.",
    },
  ],
  "no-return-assign": ["error", "always"],
  "no-sequences": ["error", { allowInParentheses: false }],
  "no-var": "error",
  "one-var": ["error", "never"],
  "prefer-const": "error",
};

/** Forbids imports whose path matches `regex`. */
function forbidImports(regex, message) {
  return { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] };
}

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["*/src/**/*.js", "tests/**/*.js"], rules: PLAIN_CODE },
  {
    files: ["*/src/**/*.js"],
    ignores: [`${PAGE}/session/**`],
    languageOptions: { globals: globals.browser },
  },
  {
    files: [`${PAGE}/session/**/*.js`],
    languageOptions: {
      globals: { clearTimeout: "readonly", crypto: "readonly", setTimeout: "readonly" },
    },
    rules: forbidImports("^\\.\\./(?!notation\\.js$)", "The session runs without a browser."),
  },
  {
    files: [`${PAGE}/render/**/*.js`],
    rules: forbidImports("/(session|screens|parts)/", "Rendering knows only views."),
  },
  {
    files: [`${PAGE}/{screens,parts}/**/*.js`],
    rules: forbidImports("/render/dom\\.js$", "Only render/ changes the DOM."),
  },
  { files: ["examples/**/*.js"], languageOptions: { globals: globals.node } },
  // Tests run in Node, and send functions to the browser.
  {
    files: ["tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
