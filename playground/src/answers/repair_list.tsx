import type { Repair } from "@keyway/results.js";
import { Check, Eye, Wrench } from "lucide-preact";

import { isDrawable } from "../document/doc";
import { doc } from "../document/history";
import { Button } from "../shell/button";
import { messages } from "../shell/language";
import { applyRepair, findRepairs, preview, previewRepair, repairs } from "./repairs";

const t = messages(
  {
    find: "Find repairs",
    finding: "Looking for the fewest edits…",
    title: "Repairs",
    none: "No one or two edits fix this level.",
    unknown: "A limit came first, so there may be others.",
    longer: (seconds: number) => `Search for ${seconds} s`,
    preview: "Preview",
    apply: "Apply",
    inEditor: "Make the edit in the level's own editor, and open it again.",
  },
  {
    find: "고치는 방법 찾기",
    finding: "가장 적은 수정을 찾는 중…",
    title: "고치는 방법",
    none: "한두 번의 수정으로는 고칠 수 없습니다.",
    unknown: "한도에 먼저 이르러서, 다른 방법이 더 있을 수 있습니다.",
    longer: (seconds) => `${seconds}초 동안 탐색`,
    preview: "미리 보기",
    apply: "적용",
    inEditor: "레벨을 만든 편집기에서 고친 뒤 다시 열어 주세요.",
  },
);

const MOST_SHOWN = 5;

function RepairCard({ repair }: { repair: Repair }) {
  const isShown = preview.value?.repair === repair;
  const toggle = () => (isShown ? (preview.value = undefined) : void previewRepair(repair));
  return (
    <div class="card stack">
      <p class="sentence" lang="en">
        {repair.message}
      </p>
      <div class="row">
        <Button icon={Eye} label={t().preview} aria-pressed={isShown} onClick={toggle} />
        {isDrawable(doc.value) && (
          <Button icon={Check} label={t().apply} onClick={() => void applyRepair(repair)} />
        )}
      </div>
    </div>
  );
}

export function RepairList() {
  const { seconds = 0, found } = repairs.value ?? {};
  return (
    <section id="repairs" class="stack">
      {found ? (
        <h3>{t().title}</h3>
      ) : (
        <Button
          class="primary"
          icon={Wrench}
          label={repairs.value ? t().finding : t().find}
          onClick={() => void findRepairs()}
        />
      )}
      {found?.repairs.slice(0, MOST_SHOWN).map((repair) => (
        <RepairCard key={repair.message} repair={repair} />
      ))}
      {found?.status === "none" && <p>{t().none}</p>}
      {found?.status === "repaired" && !isDrawable(doc.value) && (
        <p class="faint">{t().inEditor}</p>
      )}
      {found?.status === "unknown" && (
        <>
          <p>{t().unknown}</p>
          <button type="button" onClick={() => void findRepairs(6 * seconds)}>
            {t().longer(6 * seconds)}
          </button>
        </>
      )}
    </section>
  );
}
