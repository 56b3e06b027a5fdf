import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  /** Given for a button that toggles. */
  pressed?: boolean;
  class?: string;
}

export function IconButton({ icon: Icon, label, onClick, pressed, class: className = "" }: Props) {
  return (
    <button
      type="button"
      class={`icon-button ${className}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
