// Colours source code.
import hljs from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import json from "highlight.js/lib/languages/json";
import kotlin from "highlight.js/lib/languages/kotlin";
import makefile from "highlight.js/lib/languages/makefile";
import markdown from "highlight.js/lib/languages/markdown";
import php from "highlight.js/lib/languages/php";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import swift from "highlight.js/lib/languages/swift";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";

const LANGUAGES = {
  ...{ bash, cpp, csharp, css, dockerfile, go, ini, java, json, kotlin, makefile },
  ...{ markdown, php, python, ruby, rust, sql, swift, typescript, xml, yaml },
};

let registered = false;

function register(): void {
  for (const [name, language] of Object.entries(LANGUAGES)) hljs.registerLanguage(name, language);
  hljs.registerAliases(["js", "jsx", "mjs", "cjs", "javascript"], { languageName: "typescript" });
  hljs.registerAliases(["c", "h"], { languageName: "cpp" });
  hljs.registerAliases(["vue", "svelte"], { languageName: "xml" });
  hljs.registerAliases(["scss", "less"], { languageName: "css" });
  hljs.registerAliases(["jsonl"], { languageName: "json" });
  registered = true;
}

/** Past this many coloured tokens a text is shown plain, which bounds the size of the DOM. */
export const MOST_TOKENS = 1200;
/** The grammars' patterns can take quadratic time on a long line, such as minified code. */
const LONGEST_LINE = 2000;

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Returns HTML in which the text is escaped. The language may be a name or a file's extension. */
export function highlighted(text: string, language = ""): string {
  if (!registered) register();
  if (!hljs.getLanguage(language)) return escaped(text);
  if (language !== "json" && text.split("\n").some((line) => line.length > LONGEST_LINE)) return escaped(text);
  const { value } = hljs.highlight(text, { language });
  return value.split("<span").length > MOST_TOKENS ? escaped(text) : value;
}

/** Puts each line of highlighted HTML in an element that shows its number. */
export function numbered(html: string, first: number): string {
  const open: string[] = [];
  const lines = html.replace(/\n$/, "").split("\n");
  return lines
    .map((line, i) => {
      const reopened = open.join("");
      for (const [tag] of line.matchAll(/<span[^>]*>|<\/span>/g)) {
        if (tag === "</span>") open.pop();
        else open.push(tag);
      }
      return `<span class="line" data-number="${first + i}">${reopened}${line}${"</span>".repeat(open.length)}\n</span>`;
    })
    .join("");
}
