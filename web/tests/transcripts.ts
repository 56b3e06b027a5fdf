// Writes small sessions for the transcript's and the search's tests, and finds what they show.
import { type Page, test } from "@playwright/test";
import { drop, openPage, writeFolder } from "./support";

const EPOCH = Date.UTC(2026, 10, 10, 9);

/** One agent's log, with a record each second. */
export class Log {
  readonly lines: string[] = [];
  private count = 0;

  constructor(
    readonly session = "s1",
    readonly agent = "",
    public second = 0,
  ) {}

  get path(): string {
    return this.agent ? `${this.session}/subagents/agent-${this.agent}.jsonl` : `${this.session}.jsonl`;
  }

  record(fields: object): this {
    const id = (n: number) => `${this.session}-${this.agent}-${n}`;
    const own = { uuid: id(++this.count), parentUuid: this.count > 1 ? id(this.count - 1) : null };
    const timestamp = new Date(EPOCH + 1000 * this.second++).toISOString();
    const agent = this.agent ? { agentId: this.agent, isSidechain: true } : {};
    this.lines.push(JSON.stringify({ ...own, ...agent, timestamp, sessionId: this.session, cwd: "/shop", ...fields }));
    return this;
  }

  user(content: unknown, fields = {}): this {
    return this.record({ type: "user", message: { role: "user", content }, ...fields });
  }

  model(block: object, stop_reason = "tool_use"): this {
    const id = `msg-${this.session}-${this.agent}-${this.count}`;
    return this.record({ type: "assistant", message: { id, role: "assistant", content: [block], stop_reason } });
  }

  reply(text: string): this {
    return this.model({ type: "text", text }, "end_turn");
  }

  tool(name: string, input: object, content: unknown, { failed = false, detail = {} } = {}): this {
    const id = `call-${this.session}-${this.agent}-${this.count}`;
    this.model({ type: "tool_use", id, name, input });
    return this.user([{ type: "tool_result", tool_use_id: id, content, is_error: failed }], { toolUseResult: detail });
  }

  delegate(description: string, agentId: string): this {
    return this.tool("Task", { description, prompt: `Do: ${description}` }, `agentId: ${agentId}`);
  }
}

/** Opens the page and drops the logs on it. */
export async function openLogs(page: Page, ...logs: Log[]): Promise<void> {
  const files = Object.fromEntries(logs.map((log) => [log.path, `${log.lines.join("\n")}\n`]));
  await openPage(page);
  await drop(page, writeFolder(test.info().outputPath("shop"), files));
}

export const transcript = (page: Page) => page.getByRole("region", { name: "Transcript" });

export const rows = (page: Page) => transcript(page).locator("[role=listitem]");

export const rowWith = (page: Page, text: string | RegExp) => rows(page).filter({ hasText: text });

export const selectedRow = (page: Page) => transcript(page).locator("[role=listitem][aria-current]");

export const press = (page: Page, name: string | RegExp) =>
  transcript(page).getByRole("button", { name, exact: true }).first().click();

/** The texts that the search has highlighted and that are in view. */
export const highlights = (page: Page) =>
  page.evaluate(() =>
    [...(CSS.highlights.get("found") ?? [])]
      .map((range) => range as Range)
      .filter((range) => {
        const { x, y } = range.getClientRects()[0] ?? new DOMRect(); // a match may wrap
        return document.elementFromPoint(x + 1, y + 4)?.contains(range.startContainer);
      })
      .map(String),
  );
