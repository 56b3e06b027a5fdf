// Which of a session's two panes is in front, and which has the keyboard.
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Pane } from "../route";
import type { RunView } from "../run/view";
import { hasOnePane } from "./layout";

/** Shows a tab by itself. Where there is room, the tree keeps the transcript beneath it. */
export function showTab({ route }: RunView, tab: string): void {
  const alone = tab !== "" || hasOnePane();
  const covered = alone && route.front.peek() === "transcript";
  if (tab === route.tab.peek() && !covered) return;
  const hasChoice = route.agent.peek() !== "" || route.step.peek() !== "";
  route.navigate({ tab, pane: alone && hasChoice ? "tab" : "" });
}

export function showTranscript({ route }: RunView): void {
  const beneathTree = route.tab.peek() === "" && !hasOnePane();
  if (route.front.peek() === "tab" && !beneathTree) route.navigate({ pane: "transcript" });
}

/** What takes the keys in each pane. */
const TAKES_KEYS: Record<Pane, string> = {
  tab: "[role=treegrid], [role=tabpanel][tabindex]",
  transcript: ".lower .row-list > [role=list]",
};

/** Moves the focus where it was asked to go, and to the pane in front when what had it is no longer shown. */
export function usePaneFocus(run: RunView, panes: RefObject<HTMLElement | null>): void {
  const wanted = run.focusWanted.value;
  const front = run.route.front.value;
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const lost = focused === document.body || !focused?.getClientRects().length;
    if (wanted || lost) {
      const pane = panes.current?.querySelector<HTMLElement>(TAKES_KEYS[wanted ?? front]);
      pane?.focus({ preventScroll: true, focusVisible: wanted !== undefined });
    } else if (focused?.matches(".upper .jump")) {
      // The transcript has just taken the lower half, where this link may have been.
      focused.scrollIntoView({ block: "nearest" });
    }
    run.focusWanted.value = undefined;
  }, [wanted, front, run.route.tab.value]);
}
