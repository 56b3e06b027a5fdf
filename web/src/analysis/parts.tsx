// What the analysis tabs share.

import type { ComponentChildren } from "preact";
import type { Load } from "../engine/messages";
import { formatCount, formatEstimate, formatTokens } from "../format";
import { AgentDot, StepLink } from "./links";
import "./analysis.css";
import "./charts.css";
import "./tables.css";

export function Pending({ error }: { error?: string }) {
  return (
    <p class="empty" role={error ? "alert" : "status"}>
      {error ?? "Working it out…"}
    </p>
  );
}

export function Section({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) {
  return (
    <section class="part" aria-label={title}>
      <h2>
        {title} {note && <span class="dim">{note}</span>}
      </h2>
      {children}
    </section>
  );
}

/** A table whose first column takes the room that the figures leave. */
export function Figures({
  heads,
  wide = 1,
  children,
}: {
  heads: string[];
  wide?: number;
  children: ComponentChildren;
}) {
  return (
    <table class="figures">
      <thead>
        <tr>
          {heads.map((head, index) => (
            <th key={head} scope="col" class={index < wide ? "wide" : "figure"}>
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** A cell with a bar under its text. */
export function BarCell({ share, color, children }: { share: number; color?: string; children: ComponentChildren }) {
  return (
    <td class="wide barred" style={{ "--share": percent(share), "--bar": color }}>
      {children}
    </td>
  );
}

export const percent = (share: number) => `${share * 100}%`;

export const formatShare = (share: number) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);

/** Lengthens a list that shows `shown` of `count` entries. */
export function More({ shown, count, onMore }: { shown: number; count: number; onMore: (limit: number) => void }) {
  if (shown >= count) return null;
  const more = Math.min(count - shown, Math.max(shown, 25));
  return (
    <button type="button" class="more link-button" onClick={() => onMore(shown + more)}>
      Show {formatCount(more)} more{shown + more < count && ` of ${formatCount(count - shown)}`}
    </button>
  );
}

export function Loads({ loads }: { loads: Load[] }) {
  if (loads.length === 0) return null;
  return (
    <Section title="Costliest results to carry" note="every later request reads them again">
      <Figures heads={["Result of", "Tokens", "Requests", "Cost"]}>
        {loads.map(({ step, tokens, requests, usd }) => (
          <tr key={step.agent + step.step}>
            <td class="wide">
              <div class="owned">
                <AgentDot agent={step.agent} />
                <StepLink step={step} />
              </div>
            </td>
            <td class="figure">~{formatTokens(tokens)}</td>
            <td class="figure">{formatCount(requests)}</td>
            <td class="figure">{formatEstimate(usd)}</td>
          </tr>
        ))}
      </Figures>
    </Section>
  );
}
