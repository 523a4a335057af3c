import { baseName, type Doc, isJudged, levelText, rulesPath, withLevelText } from "../document/doc";
import { doc, editDoc } from "../document/history";

function TextField(props: {
  id: string;
  name: string;
  text: string;
  edited: (text: string) => Doc;
}) {
  const { id, name, text, edited } = props;
  // What is typed within a second or two is undone together.
  const group = () => `${id} ${Math.floor(Date.now() / 2000)}`;
  return (
    <label class="stack">
      <h3>{name}</h3>
      <textarea
        id={id}
        rows={12}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => editDoc(edited(event.currentTarget.value), group())}
      />
    </label>
  );
}

export function TextView() {
  const now = doc.value;
  const level = levelText(now);
  return (
    <section class="stack">
      {level !== undefined && (
        <TextField
          id="level-text"
          name={baseName(now.main)}
          text={level}
          edited={(text) => withLevelText(doc.peek(), text)}
        />
      )}
      {!isJudged(now) && (
        <TextField
          id="rules-text"
          name={baseName(rulesPath(now))}
          text={now.rules}
          edited={(rules) => ({ ...doc.peek(), rules })}
        />
      )}
    </section>
  );
}
