// Highlights a search's matches without touching the DOM, so that a match may span coloured tokens.
import { scrollAround } from "./scroll";

const found = new Set<Range>();

const MOST_MARKS = 500;

/** Highlights each of the texts within an element, until the returned function is called. */
export function mark(element: Element, texts: string[]): () => void {
  const nodes: { node: Node; start: number }[] = [];
  let all = "";
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    nodes.push({ node: walker.currentNode, start: all.length });
    all += walker.currentNode.nodeValue;
  }
  const ranges: Range[] = [];
  for (const written of texts) {
    // Where text was set as HTML, the parser has made each CR or CRLF a line feed.
    const text = all.includes(written) ? written : written.replace(/\r\n?/g, "\n");
    for (let at = all.indexOf(text); at >= 0 && ranges.length < MOST_MARKS; at = all.indexOf(text, at + text.length)) {
      const end = at + text.length;
      const [from, to] = [nodes.findLast(({ start }) => start <= at), nodes.findLast(({ start }) => start < end)];
      if (!from || !to) continue;
      const range = new Range();
      range.setStart(from.node, at - from.start);
      range.setEnd(to.node, end - to.start);
      ranges.push(range);
      found.add(range);
    }
  }
  paint(ranges[0]);
  return () => {
    for (const range of ranges) found.delete(range);
    paint();
  };
}

/** Firefox before 140 and Safari before 17.2 have no Highlight. There the first new match is selected instead. */
function paint(first?: Range): void {
  if (typeof Highlight === "function") {
    CSS.highlights.set("found", new Highlight(...found));
  } else if (first) {
    getSelection()?.removeAllRanges();
    getSelection()?.addRange(first.cloneRange());
  }
}

/** Scrolls the list down to the first highlight within an element, if it is out of view. */
export function scrollToMark(element: Element): void {
  const tops = [...found]
    .filter((range) => element.contains(range.startContainer))
    .map((range) => range.getBoundingClientRect().top);
  if (tops.length === 0) return;
  const first = Math.min(...tops);
  scrollAround(element, ({ top, bottom, height }) => (first > bottom - 40 ? first - top - height / 2 : 0));
}
