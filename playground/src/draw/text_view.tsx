import { useEffect, useRef } from "preact/hooks";

import { baseName, isJudged, levelText, rulesPath } from "../document/doc";
import { doc, editDoc } from "../document/history";
import { messageOf } from "../engine/client";
import { notice } from "../shell/notices";
import { withTypedText } from "./links";

/** What is typed in one field within a second or two is undone together. */
const burst = (field: string) => `${field} ${Math.floor(Date.now() / 2000)}`;

function RulesEditor() {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = parent.current!;
    const onEdit = (rules: string) => editDoc({ ...doc.peek(), rules }, burst("rules"));
    const shown = import("./rules_editor").then(
      ({ showEditor }) => showEditor(element, onEdit),
      (thrown) => notice(messageOf(thrown), "error"),
    );
    return () => void shown.then((remove) => remove?.());
  }, []);
  return <div ref={parent} />;
}

export function TextView() {
  const now = doc.value;
  const level = levelText(now);
  return (
    <section class="stack">
      {level !== undefined && (
        <label class="stack">
          <h3>{baseName(now.main)}</h3>
          <textarea
            id="level-text"
            rows={10}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={level}
            onInput={({ currentTarget: { value, selectionEnd } }) =>
              editDoc(withTypedText(doc.peek(), value, selectionEnd), burst("level"))
            }
          />
        </label>
      )}
      {!isJudged(now) && <h3 id="rules-name">{baseName(rulesPath(now))}</h3>}
      {!isJudged(now) && <RulesEditor />}
    </section>
  );
}
