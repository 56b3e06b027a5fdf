import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  onClose: () => void;
  class?: string;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, onClose, children, class: className = "" }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={`dialog ${className}`} aria-label={title} onClose={onClose}>
      <div class="dialog-title">
        <h2>{title}</h2>
        <button type="button" class="icon-button" aria-label="Close" onClick={() => dialog.current?.close()}>
          <X />
        </button>
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
