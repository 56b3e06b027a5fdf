// Under `banyan open`, the command reads and follows the files, and the page takes none.
import { engine } from "../engine/engine";
import { route } from "../route";
import { expectListing } from "../sessions/listing";
import { holdsFiles } from "./choose";
import { notice } from "./intake";

export const HOW_TO_ADD =
  "This page shows what the command reads. To add a folder or a file, start it again with the paths that you want: " +
  "banyan open PATH…";

/** Shows what the command has loaded. Like a drop, one session alone is opened. */
export async function showLoaded(): Promise<void> {
  explainDrops();
  performance.mark("banyan:dropped");
  expectListing();
  engine.revision.value++;
  const loaded = await engine.ask("loaded", {}).catch(() => undefined); // the page says so if the command has stopped
  performance.mark("banyan:indexed");
  const [only, second] = loaded?.sessions ?? [];
  if (only && !second && !location.hash) route.navigate({ session: only }, { replace: true });
}

function explainDrops(): void {
  // Left alone, the browser would leave the page to show the dropped file.
  addEventListener("dragover", (event) => {
    if (holdsFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    notice.value = HOW_TO_ADD;
  });
}
