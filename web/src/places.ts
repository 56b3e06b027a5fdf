// What fills the shell's places.
import type { ComponentType } from "preact";
import { analysisTabs } from "./analysis/tabs";
import { Search } from "./search/Search";
import { ReceivedBanner } from "./share/Received";
import { ShareButton } from "./share/ShareButton";
import { Transcript } from "./transcript/Transcript";

/** Components that take this are mounted afresh for each session. */
export interface SessionProps {
  session: string;
}

export interface Tab {
  /** Its name in the URL. */
  id: string;
  label: string;
  Panel: ComponentType<SessionProps>;
  /** Shown after the label, such as a count. */
  Badge?: ComponentType<SessionProps>;
}

/** The upper pane's tabs, after Tree. A panel fills the pane and scrolls itself. */
export const tabs: Tab[] = analysisTabs;

/** The lower pane, which stays in view under every tab. */
export const transcript: ComponentType<SessionProps>[] = [Transcript];

/** Buttons at the right of the session's header. */
export const actions: ComponentType<SessionProps>[] = [ShareButton];

/** The top of the sidebar. It shows its children, the session list, unless it has hits to show. */
export const sidebar: { Search?: ComponentType<{ children: preact.ComponentChildren }> } = { Search };

/** Mounted once, above everything else, whether or not anything is loaded. */
export const banners: ComponentType[] = [ReceivedBanner];
