import { Check, SquareTerminal } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { notice } from "../intake/intake";
import { IconButton } from "../widgets/IconButton";

const CONFIRMED_FOR = 1500;

/** Copies the command that goes on with the session in its client. */
export function ResumeButton({ command }: { command: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMED_FOR);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(command);
      setCopied(true);
    } catch {
      notice.value = `The browser would not copy it. The command is: ${command}`;
    }
  };
  return (
    <IconButton
      class="on-desktop"
      icon={copied ? Check : SquareTerminal}
      label={copied ? "Copied" : "Copy resume command"}
      onClick={copy}
    />
  );
}
