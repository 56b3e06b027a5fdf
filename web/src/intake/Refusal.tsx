import { X } from "lucide-preact";
import { chooseFolderOnce, refusal } from "./choose";

/** Says why the browser gave no folder, and offers the two ways that work. */
export function Refusal() {
  const folders = refusal.value;
  if (!folders) return null;
  const dismiss = () => {
    refusal.value = undefined;
  };
  const known = folders.length > 0;
  const title = known ? `The browser refused to open ${folders.join(", ")}.` : "Was your folder refused?";
  return (
    <div class="banner refusal" role={known ? "alert" : "status"}>
      <span>
        <strong>{title}</strong> Chrome and Edge keep some folders from pages, such as your home folder itself and all
        under ~/.config, ~/Library and AppData. Their plain dialog reads those once: it speaks of an upload, but nothing
        leaves this machine. To follow running sessions too, run <code>banyan open PATH</code>.
      </span>
      <button type="button" class="button" onClick={chooseFolderOnce}>
        Use the plain dialog
      </button>
      <button type="button" class="icon-button" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </div>
  );
}
