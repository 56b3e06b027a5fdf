import { useState } from "preact/hooks";
import type { Editor, FileLine, Touch } from "../engine/messages";
import { useQuery } from "../engine/useQuery";
import { formatClock, formatCount, plural } from "../format";
import { useRun } from "../run/view";
import { BlockContent } from "../transcript/BlockContent";
import { AgentDot, AgentLink, Jump } from "./links";
import { BarCell, Figures, More, Pending } from "./parts";

const UNSEEN = "Changes made through shell commands are not seen.";

export function Files() {
  const run = useRun();
  const { session } = run;
  const { fileFilter, file: chosen } = run.look;
  const filter = fileFilter.value;
  const [limit, setLimit] = useState(100);
  const { answer, error, loading } = useQuery("files", { session, filter, limit });
  if (!answer) return <Pending error={error} />;
  if (answer.count === 0 && !filter && !loading)
    return <p class="empty">No agent read or changed a file with a file tool. {UNSEEN}</p>;
  const open = answer.files.find(({ id }) => id === chosen.value) ?? answer.files[0];
  return (
    <div class="analysis paired files">
      <nav class="choices" aria-label="Files">
        <input
          class="field"
          type="search"
          aria-label="Filter files"
          placeholder={`Filter ${plural(answer.count, "file")}`}
          value={filter}
          onInput={(event) => {
            fileFilter.value = event.currentTarget.value;
          }}
        />
        {answer.editors.length > 0 && (
          <details>
            <summary>Edits by agent</summary>
            <Editors editors={answer.editors} />
          </details>
        )}
        {answer.files.map((file) => (
          <button
            type="button"
            key={file.id}
            title={file.path}
            aria-current={file === open}
            onClick={() => {
              chosen.value = file.id;
            }}
          >
            <span class="clip path">
              <bdi>{file.short}</bdi>
            </span>
            {file.conflicts > 0 && <span class="chip warn">conflict</span>}
            {file.editors.map(({ agent }) => (
              <AgentDot key={agent} agent={agent} />
            ))}
            <span class="figure dim">{file.changes ? plural(file.changes, "edit") : plural(file.reads, "read")}</span>
          </button>
        ))}
        <More shown={limit} count={answer.count} onMore={setLimit} />
      </nav>
      <div class="chosen">{open ? <History key={open.id} file={open} /> : <p class="empty">No file matches.</p>}</div>
    </div>
  );
}

function Editors({ editors }: { editors: Editor[] }) {
  const [limit, setLimit] = useState(8);
  const run = useRun();
  const most = editors[0]?.edits ?? 1;
  return (
    <div class="editors">
      <Figures heads={["Edited by", "Edits"]}>
        {editors.slice(0, limit).map(({ agent, edits }) => (
          <tr key={agent}>
            <BarCell share={edits / most} color={run.color(agent)}>
              <AgentLink agent={agent} />
            </BarCell>
            <td class="figure">{formatCount(edits)}</td>
          </tr>
        ))}
      </Figures>
      <More shown={limit} count={editors.length} onMore={setLimit} />
    </div>
  );
}

function History({ file }: { file: FileLine }) {
  const run = useRun();
  const { session } = run;
  const [reads, setReads] = useState(file.changes === 0);
  const [limit, setLimit] = useState(20);
  const { answer, error } = useQuery("file", { session, path: file.id, reads, limit });
  return (
    <section class="part" aria-label={`History of ${file.short}`}>
      <div class="file-head">
        <h2>
          {file.short}{" "}
          <span class="dim">
            {plural(file.changes, "edit")}, {plural(file.reads, "read")}. {UNSEEN}
          </span>
        </h2>
        <label>
          <input type="checkbox" checked={reads} onChange={() => setReads(!reads)} /> Show reads
        </label>
      </div>
      {answer && answer.editors.length > 0 && <Editors editors={answer.editors} />}
      {answer ? (
        <ol class="touches">
          {answer.touches.map((touch) => (
            <Entry key={touch.agent + touch.step} touch={touch} />
          ))}
        </ol>
      ) : (
        <Pending error={error} />
      )}
      <More shown={limit} count={answer?.count ?? 0} onMore={setLimit} />
    </section>
  );
}

function Entry({ touch }: { touch: Touch }) {
  const run = useRun();
  const { agent, step, label, time, failed, against, added = 0, removed = 0, diffs, problem } = touch;
  return (
    <li>
      <div class="touch-head">
        <time class="dim">{formatClock(time)}</time>
        <Jump agent={agent} step={step}>
          <b>{label}</b>
        </Jump>
        <AgentLink agent={agent} step={step} />
        {added + removed > 0 && (
          <span class="figure dim">
            +{added} −{removed}
          </span>
        )}
        {failed && <span class="chip fail">failed</span>}
        {against && <span class="chip warn clip">“{run.label(against)}” edited it while this agent ran</span>}
      </div>
      {problem && <p class="dim">{problem}</p>}
      {diffs?.map((diff, index) => (
        <div key={index} class="touch-diff block block-diff">
          <div class="block-content">
            <BlockContent page={diff} />
          </div>
          {!diff.short && (
            <Jump agent={agent} step={step} class="more">
              See all {diff.extent}
            </Jump>
          )}
        </div>
      ))}
    </li>
  );
}
