import { useQuery } from "../engine/useQuery";
import { Logo } from "../shell/Logo";
import { HOW_TO_ADD } from "./command";

/** The page of `banyan open` until the command has a session. */
export function NothingYet() {
  const { answer } = useQuery("loaded", {});
  return (
    <main class="welcome" aria-busy={!answer}>
      <div class="welcome-column">
        <h1>
          <Logo /> Banyan
        </h1>
        {answer?.sessions.length === 0 ? (
          <>
            <p class="welcome-line">Sessions will appear here as soon as a client writes one.</p>
            <p class="dim">{answer.nothing}</p>
            <p class="dim">{HOW_TO_ADD}</p>
          </>
        ) : (
          <p class="welcome-line">Reading your sessions…</p>
        )}
      </div>
    </main>
  );
}
