import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  /** Given for a button that toggles. */
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
}

export function IconButton({ icon: Icon, label, onClick, pressed, disabled, class: className = "" }: Props) {
  return (
    <button
      type="button"
      class={`icon-button ${className}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
