// What an opening may have to ask.

import { baseName } from "../document/doc";
import { Dialog } from "../shell/dialog";
import { messages } from "../shell/language";
import { choices, chooseLevel, waiting } from "./open";
import { Picker } from "./picker";

const t = messages(
  {
    title: "One more file is needed",
    needs: (level: string) => `${level} refers to this file. Choose it, or drop it here.`,
    wrong: (name: string) => `That was not one file named ${name}, so it was not taken.`,
    choose: "Choose the file",
    which: "Which level?",
    skipped: "keyway check would skip these:",
  },
  {
    title: "파일이 하나 더 필요합니다",
    needs: (level) => `${level}에서 이 파일을 참조합니다. 파일을 고르거나 여기에 끌어다 놓으세요.`,
    wrong: (name) => `이름이 ${name}인 파일 하나가 아니어서 받지 않았습니다.`,
    choose: "파일 고르기",
    which: "어느 레벨을 열까요?",
    skipped: "keyway check는 다음 파일을 건너뜁니다:",
  },
);

export function MissingDialog() {
  const { main, missing, wasWrong } = waiting.value!;
  return (
    <Dialog title={t().title}>
      <p>{t().needs(baseName(main))}</p>
      <pre id="missing">{missing}</pre>
      {wasWrong && (
        <p class="message fault" role="alert">
          {t().wrong(baseName(missing))}
        </p>
      )}
      <Picker class="primary" label={t().choose} />
    </Dialog>
  );
}

export function ChoiceDialog() {
  const { levels, skipped } = choices.value!;
  const choice = (path: string, why?: string) => (
    <button key={path} type="button" onClick={() => chooseLevel(path)}>
      {path}
      {why && (
        <span class="faint" lang="en">
          ({why})
        </span>
      )}
    </button>
  );
  return (
    <Dialog title={t().which}>
      <div id="choices" class="row">
        {levels.map((path) => choice(path))}
      </div>
      {skipped.length > 0 && <p class="faint">{t().skipped}</p>}
      <div class="row">{skipped.map(({ path, why }) => choice(path, why))}</div>
    </Dialog>
  );
}
