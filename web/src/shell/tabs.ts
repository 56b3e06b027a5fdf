// The tabs of a session's upper pane.
import type { ComponentType } from "preact";
import { Contexts } from "../analysis/Contexts";
import { Cost } from "../analysis/Cost";
import { FailureCount, Failures } from "../analysis/Failures";
import { Files } from "../analysis/Files";
import { FindingCount, Findings } from "../analysis/Findings";
import { Time } from "../analysis/Time";
import { TreePanel } from "../tree/TreePanel";

export interface Tab {
  /** Its name in the URL. */
  id: string;
  label: string;
  /** Mounted afresh each time that it is shown. What it should remember goes in the session's Look. */
  Panel: ComponentType;
  /** Shown after the label, such as a count. */
  Badge?: ComponentType;
}

export const TREE: Tab = { id: "", label: "Tree", Panel: TreePanel };

export const TABS: Tab[] = [
  TREE,
  { id: "findings", label: "Findings", Panel: Findings, Badge: FindingCount },
  { id: "cost", label: "Cost", Panel: Cost },
  { id: "context", label: "Context", Panel: Contexts },
  { id: "time", label: "Time", Panel: Time },
  { id: "failures", label: "Failures", Panel: Failures, Badge: FailureCount },
  { id: "files", label: "Files", Panel: Files },
];
