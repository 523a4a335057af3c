import type { Finding } from "@keyway/results.js";
import type { Note, PageData } from "@replay/data.d.ts";

import { isDrawable, levelText } from "../document/doc";
import { firstComment, firstCommentInKorean } from "../document/first_level";
import { doc } from "../document/history";

import { SpriteIcon } from "../map/sprite_icon";
import { chosenNote, showNote } from "../map/view";
import { language, messages } from "../shell/language";
import { analysis } from "./analysis";
import { RepairList } from "./repair_list";

const t = messages<
  { kinds: Record<Finding["kind"], string> } & Record<
    "none" | "pick" | "files" | "legend",
    string
  > & { more: (count: number) => string }
>(
  {
    none: "Nothing to report.",
    pick: "Choose one to see it on the map.",
    more: (count) => `and ${count} more`,
    files: "About the rules",
    legend: "Legend",
    kinds: {
      unsolvable: "The goal is out of reach",
      softlock: "A move loses the level",
      unreached: "Out of reach",
      "door-without-key": "A door has no key",
      "key-without-door": "A key has no door",
      "skippable-door": "A door can be skipped",
      "gate-never-opens": "A gate never opens",
      "unused-switch": "A switch controls nothing",
      expectation: "An expectation fails",
    },
  },
  {
    none: "알릴 것이 없습니다.",
    pick: "하나를 고르면 지도에서 보여 줍니다.",
    more: (count) => `그 밖에 ${count}개`,
    files: "규칙 관련 경고",
    legend: "범례",
    kinds: {
      unsolvable: "목표에 닿을 수 없습니다",
      softlock: "한 번의 이동으로 클리어할 수 없게 됩니다",
      unreached: "닿을 수 없는 것이 있습니다",
      "door-without-key": "열쇠가 없는 문이 있습니다",
      "key-without-door": "문이 없는 열쇠가 있습니다",
      "skippable-door": "건너뛸 수 있는 문이 있습니다",
      "gate-never-opens": "열리지 않는 게이트가 있습니다",
      "unused-switch": "아무것도 움직이지 않는 스위치가 있습니다",
      expectation: "기대 조건이 충족되지 않습니다",
    },
  },
);

const MOST_SHOWN = 50;

function NoteRow({ note }: { note: Note }) {
  const isChosen = chosenNote.value === note;
  return (
    <button
      type="button"
      class="card"
      aria-pressed={isChosen}
      onClick={() => showNote(isChosen ? undefined : note)}
    >
      <span class="tag" style={{ background: note.colour }}>
        {note.tag}
      </span>
      <span>
        <strong>{t().kinds[note.kind as Finding["kind"]]}</strong>
        <span class="sentence" lang="en">
          {note.message}
        </span>
      </span>
    </button>
  );
}

/** What the level's author wrote at the top of its text. */
function Comment() {
  const text = isDrawable(doc.value) ? levelText(doc.value)! : "";
  const comment = /^(;.*\s*)*/.exec(text)![0].replace(/^;/gm, "").slice(0, 400);
  const isFirst = text.startsWith(firstComment);
  return comment ? (
    <section>
      <p id="comment">{isFirst && language.value === "ko" ? firstCommentInKorean : comment}</p>
    </section>
  ) : null;
}

export function Legend({ legend, map }: PageData) {
  return (
    <section class="stack">
      <h3>{t().legend}</h3>
      <ul class="chips" lang="en">
        {legend.map(({ sprites, text }) => (
          <li key={text}>
            {sprites.map((sprite) => (
              <SpriteIcon key={sprite} map={map} sprites={[sprite]} />
            ))}
            {text}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Findings() {
  const { scene, fault } = analysis.value ?? {};
  if (!scene || fault !== undefined) return null;
  const { notes, noteCount } = scene.page;
  const isFaulty = ["softlock", "unsolvable", "unmet"].includes(scene.check?.status ?? "");
  const isClean = scene.check?.status === "ok" && notes.length + scene.warnings.length === 0;
  return (
    <>
      <Comment />
      {(notes.length > 0 || isClean) && (
        <section id="findings" class="stack">
          <p class="faint">{isClean ? t().none : t().pick}</p>
          {notes.slice(0, MOST_SHOWN).map((note) => (
            <NoteRow key={note.tag} note={note} />
          ))}
          {noteCount > MOST_SHOWN && <p class="faint">{t().more(noteCount - MOST_SHOWN)}</p>}
        </section>
      )}
      {isFaulty && <RepairList />}
      {scene.warnings.length > 0 && (
        <section id="warnings" class="stack">
          <h3>{t().files}</h3>
          {scene.warnings.map((warning) => (
            <p key={warning} class="message" lang="en">
              {warning}
            </p>
          ))}
        </section>
      )}
      <Legend {...scene.page} />
    </>
  );
}
