// Takes a judge's input.

import type { Problem } from "@keyway/index.js";
import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { type Doc, textDoc } from "../document/doc";
import { messageOf, quick } from "../engine/client";
import { openAndKeep } from "../keep/store";
import { closeDialog, Dialog, openDialog } from "../shell/dialog";
import { messages } from "../shell/language";
import { tab } from "../shell/layout";

const t = messages(
  { title: "A judge's input", problem: "Problem", input: "Paste the input", solve: "Solve" },
  { title: "채점 입력", problem: "문제", input: "입력을 붙여 넣으세요", solve: "풀기" },
);

const problem = signal("boj-2206");
const input = signal("");

const inputOf = (format: string): Doc => ({ ...textDoc(input.peek(), "", "input.txt"), format });

/**
 * Shows a file in the dialog, with the likeliest problem that can read it: one whose number is in
 * its name, or else the one last chosen.
 */
export async function offerInput(path: string, text: string): Promise<void> {
  input.value = text;
  const names = (await quick.call("problems")).map(({ name }) => name);
  const named = names.filter((name) => path.includes(name.replace(/^\D+/, "")));
  for (const name of [...named, problem.peek(), ...names]) {
    if (!(await quick.call("validate", inputOf(name)).catch(() => false))) continue;
    problem.value = name;
    break;
  }
  openDialog.value = "judge";
}

export function JudgeDialog() {
  const problems = useSignal<Problem[]>([]);
  const fault = useSignal("");
  const showFault = (thrown: unknown) => (fault.value = messageOf(thrown));
  useEffect(() => void quick.call("problems").then((all) => (problems.value = all), showFault), []);

  async function solve(): Promise<void> {
    const pasted = inputOf(problem.value);
    await quick.call("validate", pasted);
    await openAndKeep(pasted);
    tab.value = "findings";
    closeDialog();
  }

  return (
    <Dialog title={t().title}>
      <label class="stack">
        <h3>{t().problem}</h3>
        <select
          id="problem"
          value={problem.value}
          onChange={(event) => (problem.value = event.currentTarget.value)}
        >
          {problems.value.map(({ name, title }) => (
            <option key={name} value={name}>
              {name}: {title}
            </option>
          ))}
        </select>
      </label>
      <label class="stack">
        <h3>{t().input}</h3>
        <textarea
          id="judge-input"
          rows={10}
          wrap="off"
          spellcheck={false}
          value={input.value}
          onInput={(event) => (input.value = event.currentTarget.value)}
        />
      </label>
      {fault.value && (
        <p class="message fault" role="alert" lang="en">
          {fault.value}
        </p>
      )}
      <button type="button" class="primary" onClick={() => void solve().catch(showFault)}>
        {t().solve}
      </button>
    </Dialog>
  );
}
