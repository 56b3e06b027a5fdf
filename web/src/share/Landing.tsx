import { useQuery } from "../engine/useQuery";
import { useRun } from "../run/view";

/** Says where a link made now would open. The selection is undefined until the first review is done. */
export function Landing({ selection }: { selection?: number }) {
  const run = useRun();
  const place = { agent: run.route.agent.value, step: run.route.step.value };
  const { answer } = useQuery("shareLocate", selection === undefined ? null : { selection, ...place });
  const step = answer?.step ? `at the step “${answer.step}”` : "at the start";
  const agent = answer?.agent ? ` of the agent “${answer.agent}”` : "";
  return <p class="dim share-note share-landing">{answer ? `A link opens ${step}${agent}.` : "\u00a0"}</p>;
}
