import { useState } from "preact/hooks";
import type { PreviewRow, Reason } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { EXTRAS } from "./Choices";
import { PAGE, Pager } from "./Pager";
import { sentence } from "./sentence";

interface Props {
  selection: number;
  find: string;
  /** The steps that the user unticked, which the selection may not have caught up with. */
  drop: string[];
  onFind(text: string): void;
  onToggle(step: string): void;
}

/** The steps as the recipient gets them, each with a tick that keeps it in. */
export function Preview({ selection, find, drop, onFind, onToggle }: Props) {
  const [page, setPage] = useState({ find, from: 0 });
  const from = page.find === find ? page.from : 0;
  const { answer, error, loading } = useQuery("sharePreview", { selection, find, from, count: PAGE });
  return (
    <>
      <input
        class="field share-find"
        type="search"
        aria-label="Find in what is shared"
        placeholder="Find in what is shared"
        autocomplete="off"
        spellcheck={false}
        value={find}
        onInput={(event) => onFind(event.currentTarget.value)}
      />
      <ul class="share-scroll share-steps" aria-label="Steps to be shared" aria-busy={loading} key={from}>
        {answer?.rows.map((row) =>
          row.step < 0 ? (
            <li class="share-agent" key={row.agent}>
              <span class="clip">
                <Marked text={row.label} find={find} />
              </span>
              <span class="dim clip spacer">
                <Marked text={row.summary} find={find} />
              </span>
            </li>
          ) : (
            <Step
              key={`${row.agent}/${row.id}`}
              row={row}
              selection={selection}
              find={find}
              unticked={drop.includes(row.id)}
              onToggle={onToggle}
            />
          ),
        )}
        {error && <li class="empty fail">{sentence(error)}</li>}
        {answer?.total === 0 && <li class="empty">Nothing that is shared holds this text.</li>}
      </ul>
      <Pager from={from} total={answer?.total ?? 0} onMove={(to) => setPage({ find, from: to })} />
    </>
  );
}

const WHY: Record<Reason, string> = {
  ...EXTRAS,
  filtered: "by the options",
  dropped: "with a step that you unticked",
  absent: "before it reached you",
};

interface StepProps {
  row: PreviewRow;
  selection: number;
  find: string;
  unticked: boolean;
  onToggle(id: string): void;
}

function Step({ row, selection, find, unticked, onToggle }: StepProps) {
  const [open, setOpen] = useState(false);
  const out = unticked || row.reason !== undefined;
  const body = useQuery("shareStep", open && !out ? { selection, agent: row.agent, step: row.step } : null).answer;
  return (
    <li>
      <div class="share-step">
        <input
          type="checkbox"
          aria-label={`Include ${row.label} ${row.summary}`}
          checked={!out}
          disabled={out && !unticked}
          onChange={() => onToggle(row.id)}
        />
        <button type="button" aria-expanded={open && !out} disabled={out} onClick={() => setOpen(!open)}>
          <span class="clip share-label">{row.label}</span>
          <span class="dim clip spacer">
            {out ? (
              <i>Left out{!unticked && row.reason ? ` (${WHY[row.reason].toLowerCase()})` : ""}</i>
            ) : (
              <Marked text={row.summary} find={find} />
            )}
          </span>
        </button>
      </div>
      {body && (
        <pre class="share-text">
          <Marked text={body.text || "(empty)"} find={find} />
          {body.cut && <i class="dim">{"\n"}The rest is in the full preview.</i>}
        </pre>
      )}
    </li>
  );
}

function Marked({ text, find }: { text: string; find: string }) {
  if (!find) return <>{text}</>;
  const parts = text.split(new RegExp(`(${find.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i"));
  return <>{parts.map((part, i) => (i % 2 ? <mark key={i}>{part}</mark> : part))}</>;
}
