import type { Tab } from "../places";
import { Contexts } from "./Contexts";
import { Cost } from "./Cost";
import { FailureCount, Failures } from "./Failures";
import { Files } from "./Files";
import { FindingCount, Findings } from "./Findings";
import { Time } from "./Time";

export const analysisTabs: Tab[] = [
  { id: "findings", label: "Findings", Panel: Findings, Badge: FindingCount },
  { id: "cost", label: "Cost", Panel: Cost },
  { id: "context", label: "Context", Panel: Contexts },
  { id: "time", label: "Time", Panel: Time },
  { id: "failures", label: "Failures", Panel: Failures, Badge: FailureCount },
  { id: "files", label: "Files", Panel: Files },
];
