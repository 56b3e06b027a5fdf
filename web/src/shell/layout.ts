// The user's choices about how the page looks.
import { effect } from "@preact/signals";
import { preference } from "../preferences";
import { route } from "../route";

const THEMES = ["system", "light", "dark"] as const;

export const theme = preference<(typeof THEMES)[number]>("theme", "system");
export const sidebarShown = preference<boolean>("sidebar", true);
export const retentionSeen = preference<boolean>("retention-seen", false);
/** In pixels. 0 leaves a size to the style sheet. */
export const sidebarWidth = preference<number>("sidebar-width", 0);
export const upperHeight = preference<number>("upper-height", 0);

export function applyTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
  });
}

export function nextTheme(): void {
  theme.value = THEMES[(THEMES.indexOf(theme.value) + 1) % THEMES.length] ?? "system";
}

/** With room for one pane, the sidebar is seen by leaving the session. */
export function toggleSidebar(): void {
  if (hasOnePane()) route.navigate({ session: "", tab: "" });
  else sidebarShown.value = !sidebarShown.value;
}

export const pixels = (size: number) => (size ? `${size}px` : undefined);

/** Whether the window has room for only one pane, as a phone has either way up. shell.css has the same query. */
export const hasOnePane = () => matchMedia("(max-width: 760px), (max-height: 480px)").matches;
