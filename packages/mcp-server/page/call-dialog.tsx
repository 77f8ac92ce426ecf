import { useEffect, useRef, useState } from "preact/hooks";
import { duration, whole } from "../src/surfaces/dashboard/format.ts";
import type { CallDetail, Segment } from "../src/surfaces/dashboard/schema.ts";
import { asError, fetchCall } from "./api.ts";
import { SentText, Warnings } from "./parts.tsx";

export function CallDialog({ id, onClose }: { id: string; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [detail, setDetail] = useState<CallDetail>();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    dialog.current?.showModal();
    fetchCall(id).then(setDetail, (thrown) => setError(asError(thrown)));
  }, [id]);
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby="call-title">
      <header class="heading">
        <h2 id="call-title">{detail?.call.tool ?? "Call"}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {error && <p class="banner critical">{error.message}</p>}
      {detail && <Detail detail={detail} />}
    </dialog>
  );
}

function Detail({ detail: { call, reasons, warnings, text, originals } }: { detail: CallDetail }) {
  return (
    <>
      <p class="muted">
        {call.agent} · {call.surface} · {duration(call.duration_ms)} · {new Date(call.time).toLocaleString()}
      </p>
      {call.question && <blockquote>{call.question}</blockquote>}
      <h3>Why</h3>
      <ul class="reasons">
        {reasons.map((reason, index) => (
          <li key={index}>{reason}</li>
        ))}
      </ul>
      <Warnings messages={warnings} />
      {originals.map(({ handle, label, segments }) => (
        <section key={handle}>
          <h3>
            Kept and cut <span class="muted">{label}</span>
          </h3>
          {segments?.map((segment, index) => <Part key={index} segment={segment} />) ?? (
            <p class="muted">The original has expired, or is too long to compare here.</p>
          )}
          <p class="muted handle">
            All of it: <code>pystreammcp_expand handle={handle}</code>
          </p>
        </section>
      ))}
      {text !== undefined && (
        <>
          <h3>What the model read</h3>
          <SentText text={text} />
        </>
      )}
    </>
  );
}

function Part({ segment: { kept, characters, text } }: { segment: Segment }) {
  if (kept) return <pre class="kept">{text}</pre>;
  return (
    <details class="gap">
      <summary>{whole(characters)} characters cut</summary>
      <pre>
        {text.trimStart()}
        {characters > text.length && " …"}
      </pre>
    </details>
  );
}
