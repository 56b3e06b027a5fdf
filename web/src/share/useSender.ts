// Keeps the engine's review in step with a draft, and writes what was reviewed.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine/engine";
import type { Review, ShareFormat } from "../engine/messages";
import { offlinePage } from "../pristine";
import { route } from "../route";
import { type Choice, type Draft, withoutUntickedTerms } from "./draft";
import { type Control, type Job, useJob } from "./useJob";

export interface Reviewed {
  choice: Choice;
  review: Review;
}

export interface Written extends Reviewed {
  /** An HTML export is the whole page. */
  blob: Blob;
  name: string;
  /** What follows "#" in an address that opens it where the sender is. It holds the key of a sealed one. */
  fragment: string;
}

export interface Sender {
  /** The latest review, which may be of the choices before the last change. */
  reviewed?: Reviewed;
  checking: Job;
  sending: Job;
  /** Stays true while a change is being reviewed, since a click on a disabled button would be lost. */
  canSend: boolean;
  /** Waits for the review of the choices on screen, writes them, and passes the result on. */
  send(format: ShareFormat, deliver: (written: Written, control: Control) => void | Promise<void>): Promise<void>;
}

async function write(reviewed: Reviewed, format: ShareFormat, control: Control): Promise<Written> {
  const request = { selection: reviewed.review.selection, format, agent: route.agent.peek(), step: route.step.peek() };
  const { answer, output } = await engine.askWithOutput("shareWrite", request, control);
  const parts = Object.entries({ k: answer.key, s: answer.session, a: answer.agent, e: answer.step });
  return {
    ...reviewed,
    blob: format === "html" ? offlinePage(output) : output,
    name: answer.name,
    fragment: new URLSearchParams(parts.filter(([, value]) => value !== "")).toString(),
  };
}

export function useSender(session: string, draft: Draft): Sender {
  const [reviewed, setReviewed] = useState<Reviewed>();
  const latest = useRef<Promise<Reviewed> | undefined>(undefined);
  const checking = useJob();
  const sending = useJob();

  useLayoutEffect(() => {
    // A subscriber runs at the change itself, so the click that causes one already finds its review in latest.
    const unsubscribe = draft.choice.subscribe((choice) => {
      sending.cancel();
      latest.current = checking.run("Looking for secrets", async (control) => {
        const request = { session, agent: choice.agent, options: withoutUntickedTerms(choice.options) };
        const done = { choice, review: await engine.ask("shareReview", request, control) };
        setReviewed(done);
        return done;
      });
    });
    return () => {
      unsubscribe();
      engine.ask("shareEnd", {}).catch(() => {}); // an engine that has stopped holds nothing to release
    };
  }, [session, draft]);

  const hasSteps = reviewed !== undefined && reviewed.review.steps > 0;
  return {
    reviewed,
    checking,
    sending,
    canSend: hasSteps && checking.error === undefined && sending.doing === "",
    send(format, deliver) {
      draft.addTypedTerm();
      return sending.run(format === "sealed" ? "Encrypting" : "Writing", async (control) => {
        const current = await latest.current;
        if (current) await deliver(await write(current, format, control), control);
      });
    },
  };
}
