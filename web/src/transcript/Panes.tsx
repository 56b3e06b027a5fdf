// Chosen agents side by side, scrolled together by time.
import { X } from "lucide-preact";
import { formatClock } from "../format";
import { agentColor, agentNode } from "../tree/open";
import { IconButton } from "../widgets/IconButton";
import { StatusMark } from "../widgets/StatusMark";
import { agentChoices } from "./lineage";
import { Picker } from "./Picker";
import { RowList } from "./RowList";
import { useReading } from "./reading";

export function Panes() {
  const reading = useReading();
  const panes = reading.panes.value;
  return (
    <div class="agent-panes">
      {panes.map((pane) => {
        const agent = pane.view.focus;
        const node = agentNode(agent);
        const label = node?.name && node.name !== node.label ? `${node.name}: ${node.label}` : (node?.label ?? agent);
        return (
          <div key={agent} class="agent-pane" style={{ "--agent": agentColor(agent) }}>
            <div class="agent-pane-title">
              <strong class="clip" title={label}>
                {label}
              </strong>
              {node && <StatusMark status={node.status} />}
              <span class="spacer" />
              <span class="agent-pane-span dim figure">
                {node?.start ? `${formatClock(node.start)}–${formatClock(node.end)}` : ""}
              </span>
              <IconButton icon={X} label={`Close the pane of ${label}`} onClick={() => reading.removePane(agent)} />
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
  const reading = useReading();
  const chosen = reading.panes.value.map(({ view }) => view.focus);
  const flip = (agent: string) => (chosen.includes(agent) ? reading.removePane(agent) : reading.addPane(agent));
  return (
    <div class="breadcrumb">
      <Picker label="Panes" choices={agentChoices} chosen={chosen} flip={flip} />
      <span class="dim clip">Panes scroll together by time</span>
    </div>
  );
}
