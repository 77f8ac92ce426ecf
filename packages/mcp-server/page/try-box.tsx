import { useState } from "preact/hooks";
import { whole } from "../src/surfaces/dashboard/format.ts";
import type { Trial } from "../src/surfaces/dashboard/schema.ts";
import { asError, tryQuestion } from "./api.ts";
import { Card, SentText, Warnings } from "./parts.tsx";

export function TryBox({ onAnswered }: { onAnswered(): void }) {
  const [trial, setTrial] = useState<Trial>();
  const [isBusy, setBusy] = useState(false);
  async function ask(form: HTMLFormElement) {
    const data = new FormData(form);
    setBusy(true);
    const asked = tryQuestion(String(data.get("question")), Number(data.get("budget")) || undefined);
    setTrial(await asked.catch((thrown) => ({ text: "", warnings: [], message: asError(thrown).message })));
    setBusy(false);
    onAnswered();
  }
  return (
    <Card title="Try a question" note="See what an agent would be sent from your sources">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!isBusy) void ask(event.currentTarget);
        }}
      >
        <input name="question" aria-label="Question" placeholder="Ask in words that your sources use" required />
        <input name="budget" aria-label="Token budget" placeholder="Budget" type="number" min="1" />
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {isBusy ? "Asking…" : "Ask"}
        </button>
      </form>
      <div class="stack" aria-live="polite">
        {trial?.message && <p class="banner critical">{trial.message}</p>}
        <Warnings messages={trial?.warnings.map(({ message }) => message) ?? []} />
        {trial?.text && <SentText text={trial.text} />}
        {trial?.baseline_tokens ? (
          <p class="muted">
            {whole(trial.optimized_tokens ?? null)} tokens in place of {whole(trial.baseline_tokens)}
          </p>
        ) : null}
      </div>
    </Card>
  );
}
