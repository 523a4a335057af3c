// CodeMirror, set up for a rules file. It is loaded when the text is first shown.

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { effect } from "@preact/signals";

import { analysis, isStale } from "../answers/analysis";
import { rulesPath } from "../document/doc";
import { doc } from "../document/history";

/** The keys and words of a rules file, the roles, and the names that expressions have built in. */
const WORDS = `version start to collect letters project diagonals diagonal_cost items flags legend
  link jump let move turn figure expect spent held max on char is cost item count needs touch opens
  join flag action open direction from both forced optional id state solid enter leave push look looks if
  do then else name by at lose win softlocks allowed required order steps never play levels layer
  class property field tileset tile value tag empty covers true false all keys north east south west
  straight knight toggle off floor rock wall door loot oneway exit ice conveyor hazard crumble switch
  lever plate gate block pit target ignore outside used min abs and or not dx dy break`;

function complete(context: CompletionContext) {
  const word = context.matchBefore(/[a-z_]\w*/i);
  // A character of the legend is no name.
  if (!word || context.matchBefore(/(#.*|char\s*=.*)/)) return null;
  const { kinds = [], flags = [] } = analysis.peek()?.scene ?? {};
  const { doc: text } = context.state;
  const others = `${text.sliceString(0, word.from)} ${text.sliceString(word.to)}`;
  const own = [...kinds, ...flags].map(({ name }) => name).join(" ");
  const names = `${WORDS} ${own} ${others.replace(/#.*/g, "")}`.match(/[a-z_]\w+/gi);
  return { from: word.from, options: [...new Set(names)].map((label) => ({ label })) };
}

/** The engine's messages that read `file:line:column: cause`, and are about this file. */
function diagnostics(text: Text): Diagnostic[] {
  const { fault, scene } = analysis.value!;
  const file = `${rulesPath(doc.value)}:`;
  const all = fault ? [fault] : [...scene!.doubts, ...scene!.warnings];
  return all.flatMap((each) => {
    const [, row, column = 1, message] =
      /^(\d+)(?::(\d+))?: (.*)/s.exec(each.slice(file.length)) ?? [];
    if (!each.startsWith(file) || !message) return [];
    const line = text.line(Math.min(Number(row), text.lines));
    const from = Math.max(line.from, Math.min(line.from + Number(column) - 1, line.to - 1));
    return { from, to: line.to, severity: fault ? "error" : "warning", message };
  });
}

/** Keeps an editor in step with the document, whose history it uses. Returns what removes it. */
export function showEditor(parent: HTMLElement, onEdit: (rules: string) => void): () => void {
  const rules = () => doc.value.rules.replace(/\r\n?/g, "\n");
  const editor = new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      EditorView.lineWrapping,
      keymap.of(defaultKeymap),
      StreamLanguage.define(toml),
      syntaxHighlighting(classHighlighter),
      autocompletion({ override: [complete], icons: false }),
      EditorView.contentAttributes.of({ id: "rules-text", "aria-labelledby": "rules-name" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && state.doc.toString() !== rules()) onEdit(state.doc.toString());
      }),
    ],
  });
  const stop = effect(() => {
    const [old, now] = [editor.state.doc.toString(), rules()];
    let from = 0;
    while (from < old.length && old[from] === now[from]) from++;
    const changes = { from, to: old.length, insert: now.slice(from) };
    if (old !== now) editor.dispatch({ changes, selection: { anchor: from } });
    if (!isStale.value)
      editor.dispatch(setDiagnostics(editor.state, diagnostics(editor.state.doc)));
  });
  return () => {
    stop();
    editor.destroy();
  };
}
