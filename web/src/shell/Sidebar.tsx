import { FilePlus, FolderPlus, Keyboard, Moon, Radio, Sun, SunMoon, TriangleAlert, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { plural } from "../format";
import { chooseFiles, chooseFolder } from "../intake/choose";
import { followable, following } from "../intake/follow";
import { closeAll, listingProblems, progress } from "../intake/intake";
import { Progress } from "../intake/Progress";
import { native } from "../pristine";
import { Search } from "../search/Search";
import { listing } from "../sessions/listing";
import { Problems } from "../sessions/Problems";
import { SessionList } from "../sessions/SessionList";
import { ServedActions } from "../share/ShareButton";
import { IconButton } from "../widgets/IconButton";
import { Logo } from "./Logo";
import { nextTheme, theme } from "./layout";

function AllProblems() {
  const [open, setOpen] = useState(false);
  const count = (listing.value?.problems ?? 0) + listingProblems.value.length;
  if (count === 0 || progress.value) return null; // a log that is still to be read is not missing
  return (
    <>
      <button type="button" class="problem-count" onClick={() => setOpen(true)}>
        <TriangleAlert /> {plural(count, "problem")}
      </button>
      {open && <Problems session="" onClose={() => setOpen(false)} />}
    </>
  );
}

export function Sidebar({ onHelp }: { onHelp: () => void }) {
  const toggleFollowing = () => {
    following.value = !following.value;
  };
  return (
    <aside class="sidebar" aria-label="Loaded files">
      <div class="brand">
        <Logo />
        <strong class="spacer">Banyan</strong>
        {!native && (
          <>
            <IconButton icon={FolderPlus} label="Add a folder" onClick={chooseFolder} />
            <IconButton icon={FilePlus} label="Add files" onClick={chooseFiles} />
            <IconButton icon={X} label="Close all sessions" onClick={closeAll} />
          </>
        )}
      </div>
      <Search>
        <SessionList />
      </Search>
      <Progress />
      <ServedActions />
      <div class="sidebar-foot">
        <AllProblems />
        <span class="spacer" />
        {followable.value && (
          <IconButton
            icon={Radio}
            label="Follow running sessions"
            pressed={following.value}
            onClick={toggleFollowing}
          />
        )}
        <IconButton
          icon={{ system: SunMoon, light: Sun, dark: Moon }[theme.value] ?? SunMoon}
          label={`Theme: ${theme.value}`}
          onClick={nextTheme}
        />
        <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={onHelp} />
      </div>
    </aside>
  );
}
