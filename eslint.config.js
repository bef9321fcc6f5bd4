import { dirname, relative, resolve, sep } from "node:path";
import js from "@eslint/js";
import globals from "globals";

const PAGES = resolve(import.meta.dirname, "src/videau/pages");
const screenOf = (path) => relative(PAGES, path).split(sep)[0];

/** It reads the `@import` of a type too. */
const ownScreen = {
  create(context) {
    const check = (node, address) => {
      if (!/^[./]/.test(address)) return;
      const other = screenOf(resolve(dirname(context.filename), address.replace(/^\/static/, PAGES)));
      if (other !== "shared" && other !== screenOf(context.filename)) {
        context.report({ loc: node.loc, message: `${address} belongs to another screen: move it to shared/.` });
      }
    };
    return {
      "[source.type='Literal']": (node) => check(node, node.source.value),
      Program() {
        for (const comment of context.sourceCode.getAllComments()) {
          for (const [, address] of comment.value.matchAll(/(?:@import[^"]*|import\()"([^"]+)"/g)) check(comment, address);
        }
      },
    };
  },
};

export default [
  { ignores: [".venv*/", "build/", "**/vendor/"] },
  js.configs.recommended,
  { files: ["src/**/*.js", "tests/browser/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["src/videau/pages/**/*.js"],
    plugins: { videau: { rules: { "own-screen": ownScreen } } },
    rules: { "videau/own-screen": "error" },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
