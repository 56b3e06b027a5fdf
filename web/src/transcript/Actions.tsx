// What can be done with an open row.

import { Braces, Copy, Link } from "lucide-preact";
import type { Row } from "../engine/messages";
import type { RunView } from "../run/view";
import { CopyButton } from "../widgets/CopyButton";
import { IconButton } from "../widgets/IconButton";
import { useTranscript } from "./state";

export function Actions({ row }: { row: Row }) {
  const { run, details, notice } = useTranscript();
  const raw = Boolean(details.choice(row)?.raw);
  return (
    <>
      <CopyButton notice={notice} label="Copy" Icon={Copy} text={() => details.text(row)} />
      <CopyButton notice={notice} label="Copy link" Icon={Link} text={async () => linkTo(run, row)} />
      <IconButton icon={Braces} label="Raw record" pressed={raw} onClick={() => details.open(row, { raw: !raw })} />
    </>
  );
}

const linkTo = (run: RunView, { agent, step }: Row) =>
  new URL(run.route.fragmentOf({ agent, step, tab: "" }), location.href).href;
