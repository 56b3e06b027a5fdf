import { engine } from "../engine/engine";
import { formatBytes, formatCount } from "../format";
import { cancel, progress } from "./intake";

export function Progress() {
  if (!progress.value) return null;
  const { files, bytes, filesRead, listing } = progress.value;
  const bytesRead = Math.min(bytes, progress.value.bytesRead + engine.chunked.value);
  return (
    <div class="progress">
      <progress aria-label="Reading files" max={bytes || 1} value={bytesRead} />
      <span class="clip dim">
        {files === 0
          ? "Looking for sessions…"
          : `${formatCount(filesRead)} of ${listing ? "≥" : ""}${formatCount(files)} files · ${formatBytes(bytesRead)}`}
      </span>
      <button type="button" class="button" onClick={cancel}>
        Stop
      </button>
    </div>
  );
}
