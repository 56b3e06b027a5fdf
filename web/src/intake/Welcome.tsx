import { Check, Copy, FolderOpen, History, Lock } from "lucide-preact";
import { useState } from "preact/hooks";
import { CLIENT_FOLDERS, CLIENT_VARIABLES } from "../engine/messages";
import { route } from "../route";
import { ServedActions } from "../share/ShareButton";
import { Logo } from "../shell/Logo";
import { chooseFiles, chooseFolder, lastFolder, reopenLastFolder } from "./choose";
import { notice, openExample, progress } from "./intake";
import { Progress } from "./Progress";
import "./intake.css";

const SYSTEMS = {
  macOS: { home: "~/", slash: "/", how: ["In Finder or the folder dialog, press ", "⌘ ⇧ G", " and paste the path."] },
  Linux: { home: "~/", slash: "/", how: ["In Files or the folder dialog, press ", "Ctrl L", " and paste the path."] },
  Windows: {
    home: "%USERPROFILE%\\",
    slash: "\\",
    how: ["In Explorer or the folder dialog, press ", "Alt D", " and paste the path."],
  },
  WSL: {
    home: "\\\\wsl.localhost\\DISTRO\\home\\USER\\",
    slash: "\\",
    how: ["In Explorer or the folder dialog, press ", "Alt D", " and paste the path."],
  },
};
type System = keyof typeof SYSTEMS;

const ownSystem: System = /Windows/.test(navigator.userAgent)
  ? "Windows"
  : /Mac/.test(navigator.userAgent)
    ? "macOS"
    : "Linux";

function Finding() {
  const [system, setSystem] = useState(ownSystem);
  const [copied, setCopied] = useState("");
  const { home, slash, how } = SYSTEMS[system];
  return (
    <section class="finding">
      <div class="finding-title">
        <h2>Where the sessions are</h2>
        <div class="segmented">
          {(Object.keys(SYSTEMS) as System[]).map((name) => (
            <button key={name} type="button" aria-pressed={name === system} onClick={() => setSystem(name)}>
              {name}
            </button>
          ))}
        </div>
      </div>
      {Object.entries(CLIENT_FOLDERS).map(([client, folders]) => {
        const path = home + folders.join(slash);
        return (
          <div class="finding-path" key={client}>
            <span class="dim">{client}</span>
            <code>{path}</code>
            <button
              type="button"
              class="icon-button"
              aria-label={`Copy the path for ${client}`}
              onClick={() => navigator.clipboard.writeText(path).then(() => setCopied(path))}
            >
              {copied === path ? <Check /> : <Copy />}
            </button>
          </div>
        );
      })}
      <p class="dim">
        These folders are hidden. {how[0]}
        <kbd>{how[1]}</kbd>
        {how[2]}
        {system === "WSL" && (
          <>
            {" "}
            In WSL, <code>wslpath -w ~</code> prints how yours begins.
          </>
        )}
      </p>
      <p class="dim">
        {CLIENT_VARIABLES.map(({ variable, name }) => (
          <span class="finding-variable" key={variable}>
            If <code>{variable}</code> is set, its folder takes the place of <code>{name}</code>.
          </span>
        ))}
      </p>
      <p>
        With the command installed, just run <code>banyan</code>
        {system === "WSL" && " inside WSL"}. It finds these folders, and follows running sessions in any browser.
      </p>
    </section>
  );
}

/** The page while nothing is loaded. */
export function Welcome() {
  return (
    <main class="welcome">
      <div class="welcome-column">
        <h1>
          <Logo /> Banyan
        </h1>
        <p class="welcome-line">
          See which coding agent delegated what to whom, what it cost and where it went wrong.{" "}
          <span class="welcome-private">
            <Lock /> Your files stay on this machine.
          </span>
        </p>
        <div class="welcome-drop">
          <strong>Drop a folder of sessions anywhere on this page</strong>
          <span class="dim">A whole history, one project, a session's file with its folder, or an archive</span>
          {progress.value ? (
            <Progress />
          ) : (
            <div class="welcome-buttons">
              <button type="button" class="button primary" onClick={chooseFolder}>
                <FolderOpen /> Choose a folder
              </button>
              <button type="button" class="button" onClick={chooseFiles}>
                Choose files
              </button>
              <button type="button" class="button" onClick={openExample}>
                Open an example
              </button>
              {lastFolder.value && (
                <button type="button" class="button" onClick={reopenLastFolder}>
                  <History /> Reopen {lastFolder.value.name}
                </button>
              )}
            </div>
          )}
        </div>
        {notice.value && (
          <p class="welcome-notice" role="alert">
            {notice.value}
          </p>
        )}
        {route.session.value && !notice.value && !progress.value && (
          <p class="dim">This address names a session. Drop its files to go back to the same place.</p>
        )}
        <Finding />
        <ServedActions />
      </div>
    </main>
  );
}
