// Draws one page of a block in its style.

import Anser from "anser";
import { Circle, CircleCheck, CircleDot } from "lucide-preact";
import type { ComponentType } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Page } from "../engine/messages";
import { highlighted, MOST_TOKENS, numbered } from "./syntax";
import "./blocks.css";

type Props = { page: Page };

export function BlockContent({ page }: Props) {
  const Content = STYLES[page.style];
  // The list draws again on every scroll, and a page's lines need not.
  return useMemo(() => <Content page={page} />, [page]);
}

const linesOf = (text = "") => text.replace(/\n$/, "").split("\n");

function Prose({ page: { html = "" } }: Props) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const code of element.current?.querySelectorAll('code[class^="language-"]') ?? []) {
      code.innerHTML = highlighted(code.textContent, code.className.slice("language-".length));
    }
  }, [html]);
  return <div class="prose" ref={element} dangerouslySetInnerHTML={{ __html: html }} />;
}

function Code({ page: { text = "", language, firstLine, style } }: Props) {
  const html = highlighted(text, style === "command" ? "bash" : language);
  return <pre dangerouslySetInnerHTML={{ __html: firstLine ? numbered(html, firstLine) : html }} />;
}

/** Keeps a terminal colour's hue, at a lightness that reads in either theme. */
const readable = (rgb: string) => `oklch(from rgb(${rgb}) var(--terminal-lightness) c h)`;

function Console({ page: { text = "" } }: Props) {
  const runs = Anser.ansiToJson(text, { remove_empty: true });
  if (runs.length > MOST_TOKENS) return <pre>{Anser.ansiToText(text)}</pre>;
  return (
    <pre>
      {runs.map(({ content, fg, bg, decorations }) => {
        const color = bg || fg;
        if (!color && decorations.length === 0) return content;
        const classes = [...decorations, ...(bg ? ["bold"] : [])].map((name) => `ansi-${name}`);
        return (
          <span class={classes.join(" ")} style={color ? { color: readable(color) } : undefined}>
            {content}
          </span>
        );
      })}
    </pre>
  );
}

const CHANGES: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };

function Diff({ page: { text, numbers } }: Props) {
  return (
    <pre>
      {linesOf(text).map((line, i) => {
        const [before, after] = numbers?.[i] ?? [];
        return (
          <span class={`line ${CHANGES[line.charAt(0)] ?? ""}`} data-number={numbers && (after || before || "")}>
            {`${line}\n`}
          </span>
        );
      })}
    </pre>
  );
}

/** Sets the place of each match, or the folder of each file, apart from what follows it. */
function Matches({ page: { text } }: Props) {
  return (
    <pre>
      {linesOf(text).map((line) => {
        const place = /^(?:[^\s:]{1,300}?[:-])?\d+[:-]|^[^\s:]*[/\\](?=\S*$)/.exec(line.slice(0, 400))?.[0] ?? "";
        return [place && <span class="dim">{place}</span>, `${line.slice(place.length)}\n`];
      })}
    </pre>
  );
}

const STATES: Record<string, typeof Circle> = { completed: CircleCheck, in_progress: CircleDot };

function Checklist({ page: { items, marks } }: Props) {
  return (
    <ul>
      {items?.map(({ name = "", text }) => {
        const Icon = Object.hasOwn(STATES, name) ? (STATES[name] ?? Circle) : Circle;
        return (
          <li data-status={name}>
            <Icon aria-hidden="true" />
            <span>{text}</span>
            {name && <span class="chip">{marks ? name : name.replaceAll("_", " ")}</span>}
          </li>
        );
      })}
    </ul>
  );
}

function Choices({ page: { text, items } }: Props) {
  return (
    <>
      <strong>{text}</strong>
      <ol>
        {items?.map((item) => (
          <li>{item.text}</li>
        ))}
      </ol>
    </>
  );
}

function Fields({ page: { items } }: Props) {
  return <dl>{items?.map(({ name, text }) => [<dt>{name}</dt>, <dd>{text}</dd>])}</dl>;
}

function Picture({ page: { text, language } }: Props) {
  const [whole, setWhole] = useState(false);
  const [broken, setBroken] = useState(false);
  if (!text) return <p class="dim">Loading the image…</p>;
  if (broken) return <p class="dim">The image's data is damaged.</p>;
  return (
    <button type="button" aria-pressed={whole} title="Show at full size" onClick={() => setWhole(!whole)}>
      <img src={`data:${language};base64,${text}`} alt="Attached to this step" onError={() => setBroken(true)} />
    </button>
  );
}

const STYLES: Record<Page["style"], ComponentType<Props>> = {
  prose: Prose,
  plain: ({ page }) => <div class="verbatim">{page.text}</div>,
  code: Code,
  command: Code,
  console: Console,
  diff: Diff,
  matches: Matches,
  address: ({ page }) => (
    <a href={page.text} target="_blank" rel="noopener noreferrer">
      {page.text}
    </a>
  ),
  checklist: Checklist,
  choices: Choices,
  fields: Fields,
  picture: Picture,
};
