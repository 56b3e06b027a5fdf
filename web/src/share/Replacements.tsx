import { useRef, useState } from "preact/hooks";
import type { Replacement } from "../engine/messages";
import { formatCount } from "../format";
import { PAGE, Pager } from "./Pager";

interface Props {
  list: Replacement[];
  /** The texts that the user unticked. */
  keep: string[];
  onToggle(text: string): void;
  onFind(text: string): void;
}

const SHOWN = 200;

/** Every text that is replaced. Choosing a placeholder shows the steps that hold it. */
export function Replacements({ list, keep, onToggle, onFind }: Props) {
  const [wanted, setFrom] = useState(0);
  // A text that is kept leaves the list, but must stay in its place to be ticked again.
  const places = useRef(new Map<string, number>()).current;
  const rows = list.filter(({ text }) => !keep.includes(text));
  for (const text of keep.toSorted((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0))) {
    rows.splice(places.get(text) ?? 0, 0, { text, placeholder: "", reason: "", count: 0 });
  }
  const from = wanted < rows.length ? wanted : 0;
  const toggle = (text: string, place: number) => {
    places.set(text, place);
    onToggle(text);
  };
  if (rows.length === 0) return <p class="empty">Nothing was found to replace.</p>;
  return (
    <>
      <div class="share-scroll" key={from}>
        <table class="share-table share-found">
          <thead>
            <tr>
              <th>Replace</th>
              <th>Found as</th>
              <th>With</th>
              <th class="figure">Times</th>
            </tr>
          </thead>
          <tbody>
            {rows.slice(from, from + PAGE).map(({ placeholder, reason, text, count }, i) => (
              <tr key={text}>
                <td>
                  <label class="share-line" title={text.slice(0, SHOWN)}>
                    <input type="checkbox" checked={placeholder !== ""} onChange={() => toggle(text, from + i)} />
                    <code class="clip">{text.slice(0, SHOWN)}</code>
                  </label>
                </td>
                <td class="clip dim" title={reason}>
                  {reason}
                </td>
                <td class="clip">
                  <button type="button" class="link-button" onClick={() => onFind(placeholder || text)}>
                    {placeholder || "shared as it is"}
                  </button>
                </td>
                <td class="figure">{count > 0 && formatCount(count)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pager from={from} total={rows.length} onMove={setFrom} />
    </>
  );
}
