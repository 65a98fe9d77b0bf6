// Writes ../assets/echarts.min.js and the licences of everything in it.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const read = (/** @type {string} */ path) => readFileSync(`node_modules/${path}`, "utf8");
const { version } = JSON.parse(read("echarts/package.json"));

await build({
  entryPoints: ["entry.mjs"],
  outfile: "../assets/echarts.min.js",
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2020",
  legalComments: "none",
  define: { "process.env.NODE_ENV": '"production"' },
  banner: { js: `/*! Parts of Apache ECharts ${version}, Apache-2.0. See echarts.LICENSE.txt. */` },
});

const licences = [
  "echarts/NOTICE",
  "echarts/LICENSE",
  "echarts/licenses/LICENSE-d3",
  "zrender/LICENSE",
  "tslib/LICENSE.txt",
];
const sections = licences.map((path) => {
  const text = read(path).trim().replaceAll("\r", "");
  return `==== ${path} ====\n\n${text}\n`;
});
writeFileSync("../assets/echarts.LICENSE.txt", sections.join("\n"));
