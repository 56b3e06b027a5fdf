// Builds dist/banyan.html from the sources and from what page.mk has put in .cache.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import { transform } from "lightningcss";
import { fillTemplate, offlinePolicy } from "./src/template";

const MOST_BYTES = 7e6;
/** The oldest versions that are supported. The template names them to the user. */
const OLDEST = { chrome: 120, firefox: 128, safari: 17, ios: 17 };

async function bundle(entry: string, options: BuildOptions): Promise<{ js: string; css: string }> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    outdir: "out",
    bundle: true,
    minify: true,
    format: "iife",
    target: Object.entries(OLDEST).map(([browser, version]) => browser + version),
    legalComments: "none",
    ...options,
    write: false,
  });
  const text = (extension: string) => outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";
  return { js: text(".js"), css: text(".css") };
}

const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const worker = await bundle("src/engine/worker.ts", { alias: { "go-wasm-exec": process.env.GO_WASM_EXEC ?? "" } });
const page = await bundle("src/main.tsx", { define: { WORKER_SOURCE: JSON.stringify(worker.js) } });
// In a script element, "<!--" changes how the closing tag is found. esbuild escapes only "</script".
const script = page.js.replaceAll("<!--", "\\x3C!--");

// esbuild leaves light-dark() as it is.
const { chrome, firefox, safari, ios } = OLDEST;
const targets = { chrome: chrome << 16, firefox: firefox << 16, safari: safari << 16, ios_saf: ios << 16 };
const style = transform({ filename: "page.css", code: Buffer.from(page.css), targets, minify: true }).code.toString();

const { before, after } = fillTemplate({
  policy: offlinePolicy(hash(script), hash(style)),
  style,
  engine: gzipSync(readFileSync("../.cache/analyzer.wasm"), { level: 9 }).toString("base64"),
  example: readFileSync("../.cache/example.zip.zst", "base64"),
  script,
});
const size = Buffer.byteLength(before + after);
if (size > MOST_BYTES) throw new Error(`The page has ${size} bytes, and its budget is ${MOST_BYTES}.`);
mkdirSync("../dist", { recursive: true });
writeFileSync("../dist/banyan.html", before + after);
