import { ChevronLeft, PanelLeft, SquareTerminal, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Bill, SessionTree, Spend } from "../engine/messages";
import {
  explainSpend,
  formatCount,
  formatDateTime,
  formatDollars,
  formatEstimate,
  formatSpan,
  formatSpend,
  plural,
} from "../format";
import { incomplete, notice, progress } from "../intake/intake";
import { route } from "../route";
import { PriceDialog } from "../sessions/PriceDialog";
import { Problems } from "../sessions/Problems";
import { ShareButton } from "../share/ShareButton";
import { CopyButton } from "../widgets/CopyButton";
import { IconButton } from "../widgets/IconButton";
import { toggleSidebar } from "./layout";

export function Fact({ label, value, failure }: { label: string; value: string; failure?: boolean }) {
  return (
    <div class={`fact ${failure ? "fail" : ""}`}>
      <strong>{value}</strong> <span>{label}</span>
    </div>
  );
}

/** A cost, with all that qualifies it. Each part opens the explanation. */
export function CostFacts({ total, bill }: { total: Spend; bill?: Bill }) {
  const [open, setOpen] = useState(false);
  const sureness = progress.value ? "provisional" : incomplete.value.length > 0 ? "partly read" : "";
  return (
    <>
      {sureness && <span class="chip warn">{sureness}</span>}
      <button type="button" class="cost-facts" title={explainSpend(total)} onClick={() => setOpen(true)}>
        {total.unpriced && <span class="chip warn">{plural(total.unpriced.length, "unpriced model")}</span>}
        <Fact
          value={formatSpend(total)}
          label={total.tokens === null ? "no usage on record" : total.custom ? "at custom prices" : "at list prices"}
        />
        {total.likely && <span class="likely">likely {formatEstimate(total.likely)}</span>}
        {bill && <Fact value={formatDollars(bill.usd)} label="client's own bill" />}
      </button>
      {open && <PriceDialog total={total} bill={bill} onClose={() => setOpen(false)} />}
    </>
  );
}

interface Props {
  title: string;
  subtitle: string;
  children?: ComponentChildren;
  buttons?: ComponentChildren;
}

export function Header({ title, subtitle, children, buttons }: Props) {
  return (
    <header class="header">
      <IconButton
        class="on-phone"
        icon={ChevronLeft}
        label="Back to the sessions"
        onClick={() => route.navigate({ session: "", tab: "" })}
      />
      <IconButton class="on-desktop" icon={PanelLeft} label="Show or hide the sidebar" onClick={toggleSidebar} />
      <div class="header-title">
        <h1 class="clip" title={title}>
          {title}
        </h1>
        <div class="header-sub clip" title={subtitle}>
          {subtitle}
        </div>
      </div>
      <div class="facts">{children}</div>
      {buttons}
    </header>
  );
}

export function SessionHeader({ tree }: { tree: SessionTree }) {
  const [problems, setProblems] = useState(false);
  const subtitle = [tree.project, tree.start && formatDateTime(tree.start), tree.format, tree.session.slice(0, 8)];
  const total = tree.nodes[0]?.total;
  return (
    <Header
      title={tree.title || tree.session}
      subtitle={subtitle.filter(Boolean).join(" · ")}
      buttons={
        <>
          {tree.resume && (
            <CopyButton
              class="on-desktop"
              label="Copy resume command"
              Icon={SquareTerminal}
              text={async () => tree.resume ?? ""}
              notice={notice}
            />
          )}
          <ShareButton />
        </>
      }
    >
      {total && <CostFacts total={total} bill={tree.bill} />}
      <Fact value={formatSpan(tree.start, tree.end)} label="wall time" />
      <Fact value={formatCount(tree.agents)} label={tree.agents === 1 ? "agent" : "agents"} />
      {tree.failed > 0 && <Fact value={formatCount(tree.failed)} label="failed" failure />}
      {tree.problems > 0 && !progress.value && (
        <button type="button" class="problem-count" onClick={() => setProblems(true)}>
          <TriangleAlert /> {plural(tree.problems, "problem")}
        </button>
      )}
      {problems && <Problems session={tree.session} onClose={() => setProblems(false)} />}
    </Header>
  );
}
