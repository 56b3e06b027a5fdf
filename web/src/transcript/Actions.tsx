// What can be done with an open row.

import { Braces, Check, Copy, Link, type LucideIcon } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Row } from "../engine/messages";
import type { RunView } from "../run/view";
import { IconButton } from "../widgets/IconButton";
import { useTranscript } from "./state";

export function Actions({ row }: { row: Row }) {
  const { run, details } = useTranscript();
  const raw = Boolean(details.choice(row)?.raw);
  return (
    <>
      <CopyButton label="Copy" Icon={Copy} text={() => details.text(row)} />
      <CopyButton label="Copy link" Icon={Link} text={async () => linkTo(run, row)} />
      <IconButton icon={Braces} label="Raw record" pressed={raw} onClick={() => details.open(row, { raw: !raw })} />
    </>
  );
}

const linkTo = (run: RunView, { agent, step }: Row) =>
  new URL(run.route.fragmentOf({ agent, step, tab: "" }), location.href).href;

const CONFIRMED_FOR = 1500;

export function CopyButton({ label, Icon, text }: { label: string; Icon: LucideIcon; text: () => Promise<string> }) {
  const { notice } = useTranscript();
  const [done, setDone] = useState(false);
  useEffect(() => {
    if (!done) return;
    const timer = setTimeout(() => setDone(false), CONFIRMED_FOR);
    return () => clearTimeout(timer);
  }, [done]);
  const copy = async () => {
    try {
      // Safari allows a write only during the click, so the text is handed over as a promise.
      const blob = text().then((all) => new Blob([all], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      setDone(true);
    } catch (cause) {
      notice.value = `Could not copy: ${(cause as Error).message}`;
    }
  };
  return <IconButton icon={done ? Check : Icon} label={done ? "Copied" : label} onClick={copy} />;
}
