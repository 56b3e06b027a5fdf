import type { Signal } from "@preact/signals";
import { Check, type LucideIcon } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "./IconButton";

const CONFIRMED_FOR = 1500;

interface Props {
  label: string;
  Icon: LucideIcon;
  text: () => Promise<string>;
  /** Takes the reason if the browser refuses. */
  notice: Signal<string>;
  class?: string;
}

export function CopyButton({ label, Icon, text, notice, class: extra }: Props) {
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
  return <IconButton class={extra} icon={done ? Check : Icon} label={done ? "Copied" : label} onClick={copy} />;
}
