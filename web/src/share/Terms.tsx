import { X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { type Draft, isKept } from "./draft";

/** The user's own texts to replace. One that is typed but not added would look covered, so leaving adds it. */
export function Terms({ draft }: { draft: Draft }) {
  const { options } = draft.choice.value;
  const field = useRef<HTMLInputElement>(null);
  const mouseIsDown = useRef(false);

  // A new chip moves all that is below it. If a press took the focus, the chip waits for the release, or the click
  // would land elsewhere. A tap sends these mouse events too.
  useEffect(() => {
    const listening = new AbortController();
    const press = () => {
      mouseIsDown.current = true;
    };
    const release = () => {
      mouseIsDown.current = false;
      if (document.activeElement !== field.current) draft.addTypedTerm();
    };
    document.addEventListener("mousedown", press, { signal: listening.signal });
    document.addEventListener("mouseup", release, { signal: listening.signal });
    return () => listening.abort();
  }, [draft]);

  return (
    <div class="share-group">
      <label class="share-heading" for="share-term">
        Also replace
      </label>
      <div class="share-line">
        <input
          id="share-term"
          class="field spacer"
          placeholder="A name, host or other text"
          autocomplete="off"
          spellcheck={false}
          ref={field}
          value={draft.typedTerm.value}
          onInput={(event) => {
            draft.typedTerm.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.isComposing) draft.addTypedTerm();
          }}
          onBlur={() => {
            if (!mouseIsDown.current) draft.addTypedTerm();
          }}
        />
        <button type="button" class="button" onClick={() => draft.addTypedTerm()}>
          Add
        </button>
      </div>
      <div class="share-terms">
        {options.terms.map((term) => (
          <button
            type="button"
            class="button"
            key={term}
            aria-label={`Stop replacing ${term}`}
            onClick={() => draft.removeTerm(term)}
          >
            <span class="clip">{term}</span>
            {isKept(options, term) && <span class="chip warn">unticked</span>}
            <X />
          </button>
        ))}
      </div>
    </div>
  );
}
