// What the user has chosen for one session. It outlives the dialog, so that closing it brings back nothing left out.

import { signal } from "@preact/signals";
import type { Options } from "../engine/messages";
import type { Receipt } from "./service";

export interface Choice {
  /** The agent whose sub-tree is shared, or "" for the whole session. */
  agent: string;
  /** A term that is in keep as well is unticked: it has its chip, and is not replaced. */
  options: Options;
}

export interface MadeLink {
  choice: Choice;
  receipt: Receipt;
  url: string;
}

const DEFAULTS: Options = {
  images: false,
  thinking: false,
  system: false,
  context: false,
  inherited: false,
  abandoned: false,
  raw: false,
  no_tools: false,
  agents_only: false,
  max_depth: null,
  since: "",
  until: "",
  drop: [],
  terms: [],
  keep: [],
  no_redact: false,
};

// The engine matches terms and kept texts in any case.
const isSame = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
const holds = (texts: string[], text: string) => texts.some((other) => isSame(other, text));
const without = (texts: string[], text: string) => texts.filter((other) => !isSame(other, text));

export const isKept = (options: Options, text: string) => holds(options.keep, text);

/** The options for the engine, which replaces every term that it is given. */
export function withoutUntickedTerms(options: Options): Options {
  return { ...options, terms: options.terms.filter((term) => !isKept(options, term)) };
}

export class Draft {
  readonly choice = signal<Choice>({ agent: "", options: DEFAULTS });
  /** What stands in the field for terms and has not been added yet. */
  readonly typedTerm = signal("");
  readonly days = signal<number | undefined>(undefined);
  /** The last link. Its key is here and in no storage. */
  readonly made = signal<MadeLink | undefined>(undefined);
  /** Counts resets, after which the fields that hold their own text are drawn afresh. */
  readonly resets = signal(0);

  /** The agent that was selected in the tree when the dialog last opened. */
  private selected = "";

  get hasOptions(): boolean {
    return JSON.stringify(this.choice.value.options) !== JSON.stringify(DEFAULTS);
  }

  /**
   * Starts from the agent that is selected in the tree, if it is another than last time. Back also clears the
   * selection, so once the user has chosen anything, having none does not widen a sub-tree to the whole session.
   */
  open(selected: string): void {
    this.addTypedTerm();
    const inUse = this.hasOptions || this.made.value !== undefined || this.choice.value.agent !== this.selected;
    if (!inUse || (selected !== "" && selected !== this.selected)) this.chooseAgent(selected);
    this.selected = selected;
  }

  chooseAgent(agent: string): void {
    if (agent !== this.choice.value.agent) this.choice.value = { ...this.choice.value, agent };
  }

  change(options: Partial<Options>): void {
    const now = this.choice.value;
    this.choice.value = { ...now, options: { ...now.options, ...options } };
  }

  /** Adding a text always has it replaced, also if it was unticked before, as a term or as a secret. */
  addTypedTerm(): void {
    const term = this.typedTerm.value.trim();
    this.typedTerm.value = "";
    if (term === "") return;
    const { terms, keep } = this.choice.value.options;
    this.change({ terms: holds(terms, term) ? terms : [...terms, term], keep: without(keep, term) });
  }

  removeTerm(term: string): void {
    const { terms, keep } = this.choice.value.options;
    this.change({ terms: without(terms, term), keep: without(keep, term) });
  }

  toggleKeep(text: string): void {
    const { keep } = this.choice.value.options;
    this.change({ keep: holds(keep, text) ? without(keep, text) : [...keep, text] });
  }

  toggleDrop(step: string): void {
    const { drop } = this.choice.value.options;
    this.change({ drop: drop.includes(step) ? drop.filter((other) => other !== step) : [...drop, step] });
  }

  resetOptions(): void {
    this.change(DEFAULTS);
    this.resets.value += 1;
  }
}
