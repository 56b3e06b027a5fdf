// Chosen agents side by side, scrolled together by time.

import { X } from "lucide-preact";
import { formatClock } from "../format";
import { useRun } from "../run/view";
import { IconButton } from "../widgets/IconButton";
import { StatusMark } from "../widgets/StatusMark";
import { agentChoices, Picker } from "./Picker";
import { RowList } from "./RowList";
import { useTranscript } from "./state";

export function Panes() {
  const run = useRun();
  const transcript = useTranscript();
  const panes = transcript.panes.value;
  return (
    <div class="agent-panes">
      {panes.map((pane) => {
        const agent = pane.view.focus;
        const node = run.node(agent);
        const label = run.label(agent);
        return (
          <div key={agent} class="agent-pane" style={{ "--agent": run.color(agent) }}>
            <div class="agent-pane-title">
              <strong class="clip" title={label}>
                {label}
              </strong>
              {node && <StatusMark status={node.status} quietFrom={node.quietFrom} />}
              <span class="spacer" />
              <span class="agent-pane-span dim figure">
                {node?.start ? `${formatClock(node.start)}–${formatClock(node.end)}` : ""}
              </span>
              <IconButton icon={X} label={`Close the pane of ${label}`} onClick={() => transcript.removePane(agent)} />
            </div>
            <RowList listing={pane} label={`Steps of ${label}`} />
          </div>
        );
      })}
      {panes.length === 0 && <p class="empty">Choose agents above, or in the tree.</p>}
    </div>
  );
}

export function PanePicker() {
  const transcript = useTranscript();
  const chosen = transcript.panes.value.map(({ view }) => view.focus);
  const flip = (agent: string) => (chosen.includes(agent) ? transcript.removePane(agent) : transcript.addPane(agent));
  return (
    <div class="breadcrumb">
      <Picker label="Panes" choices={() => agentChoices(transcript.run)} chosen={chosen} flip={flip} />
      <span class="panes-hint dim clip">Panes scroll together by time</span>
    </div>
  );
}
