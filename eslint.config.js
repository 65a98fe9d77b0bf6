import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["public/", ".public.*/", "dist/", ".cache/", "**/*.min.js", "**/testdata/compatibility/*/site/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: ["error", "smart"],
      "max-len": ["error", { code: 120 }],
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Authors' text must stay text: build nodes instead.",
        })),
      ],
    },
  },
];
