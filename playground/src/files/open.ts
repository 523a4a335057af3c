// Makes a document of the files that a designer drops or picks. The one being edited stays until
// the new one has been read.

import { signal } from "@preact/signals";
import { fromEvent } from "file-selector";

import { baseName, type Doc, isJudged } from "../document/doc";
import { doc, editDoc } from "../document/history";
import { appendRule, readTable } from "../document/rules_text";
import { EngineFault, messageOf, quick } from "../engine/client";
import type { Picked } from "../engine/operations";
import { openAndKeep, withoutExtraFiles } from "../keep/store";
import { closeDialog, openDialog } from "../shell/dialog";
import { messages } from "../shell/language";
import { tab } from "../shell/layout";
import { notice } from "../shell/notices";
import { offerInput } from "./judge";

const t = messages(
  {
    noLevel: "None of these files is a level. Open a Tiled, LDtk, Sokoban, CSV or text file.",
    tooLarge: (name: string) => `${name} is too large to open in a browser. Use the command line.`,
    notOpened: (cause: string) => `Not opened. ${cause}`,
    unused: (name: string) => `${name} was not used: it is not this level's rules file.`,
    unmatched: "Its rules say nothing of the things marked ?. Give each a role.",
    guessed:
      "No rules file came with it, so its roles are guesses. Point at a thing to change its role.",
  },
  {
    noLevel: "레벨 파일이 없습니다. Tiled, LDtk, 소코반, CSV 또는 텍스트 파일을 열어 주세요.",
    tooLarge: (name) => `${name} 파일은 브라우저에서 열기에 너무 큽니다. 명령줄 도구를 써 주세요.`,
    notOpened: (cause) => `열지 못했습니다. ${cause}`,
    unused: (name) => `${name} 파일은 이 레벨의 규칙 파일이 아니어서 쓰지 않았습니다.`,
    unmatched: "? 표시가 있는 대상은 규칙에 없습니다. 각각 역할을 정해 주세요.",
    guessed: "규칙 파일이 없어서 역할을 추측했습니다. 바꾸려면 지도에서 대상을 눌러 주세요.",
  },
);

type Pool = Record<string, Uint8Array>;

const MOST_BYTES = 128 << 20;
const NEVER_READ = /(^|\/)\.git\/|\.(png|jpe?g|gif|bmp|webp|svg|aseprite|ase|psd|ogg|wav|mp3)$/i;
const EDITORS_FORMATS = ["tiled", "ldtk", "csv"];
const EDITORS_FILE = /\.(ldtkl?|tm[xj]|json|map|csv|txt)$/i;

/** An opening that waits for a file. */
export const waiting = signal<
  { main: string; missing: string; pool: Pool; wasWrong: boolean } | undefined
>(undefined);
/** An opening that waits to be told which level. */
export const choices = signal<(Picked & { pool: Pool }) | undefined>(undefined);

async function read(files: File[]): Promise<Pool> {
  const pool: Pool = {};
  for (const file of files) {
    // A dropped folder's files have their paths within it.
    const path = ("path" in file ? String(file.path) : file.name).replace(/^\.?\//, "");
    if (NEVER_READ.test(path)) continue;
    if (file.size <= MOST_BYTES) pool[path] = new Uint8Array(await file.arrayBuffer());
    else if (files.length === 1 || EDITORS_FILE.test(path)) throw new Error(t().tooLarge(path));
  }
  return pool;
}

async function canRead(candidate: Doc): Promise<boolean> {
  return quick.call("validate", candidate).then(
    () => true,
    () => false,
  );
}

/** With an undecided rule for each sort of thing on an editor's map that has none. */
async function withEveryThing(whole: Doc): Promise<Doc> {
  if (!EDITORS_FORMATS.includes(whole.format) || (await canRead(whole))) return whole;
  const rules = (await quick.call("unmatched", whole)).reduce(
    (text, selector) => appendRule(text, { ...readTable(selector), is: "undecided" }),
    whole.rules,
  );
  return { ...whole, rules };
}

/** Also says if the roles need looking at, and why. */
async function docOf(main: string, pool: Pool): Promise<[Doc, string?]> {
  const { text, format, rules = "", rulesFile } = await quick.call("inspect", main, pool, true);
  const isEditors = EDITORS_FORMATS.includes(format);
  const others = Object.entries(pool).filter(([path]) => !path.endsWith("keyway.toml"));
  const files = isEditors ? Object.fromEntries(others) : { [main]: text };
  const plain: Doc = { files, main, format, rules, rulesFile };
  if (rulesFile) {
    const whole = await withEveryThing(plain);
    return whole.rules === rules ? [plain] : [whole, t().unmatched];
  }
  if (!isEditors && (await canRead(plain))) return [plain];
  if (format === "text" && (await canRead({ ...plain, format: "sokoban" })))
    return [{ ...plain, format: "sokoban" }];
  return [{ ...plain, rules: await quick.call("starterRules", plain) }, t().guessed];
}

async function openLevel(main: string, pool: Pool, offered: Pool = {}): Promise<void> {
  try {
    const [whole, advice] = await docOf(main, pool);
    await quick.call("validate", whole);
    const opened = await withoutExtraFiles(whole);
    closeDialog();
    await openAndKeep(opened);
    tab.value = advice ? "roles" : "findings";
    const unused = Object.keys(pool).find((path) => !whole.rulesFile && /keyway\.toml$/.test(path));
    const words = [unused && t().unused(unused), advice].filter(Boolean);
    if (words.length > 0) notice(words.join(" "));
  } catch (thrown) {
    const missing = thrown instanceof EngineFault ? thrown.missing : undefined;
    if (missing === undefined || Object.hasOwn(pool, missing)) throw thrown;
    // A picker gives files without their folders, so an answer to this question goes by its name.
    const named = Object.keys(offered).filter((path) => baseName(path) === baseName(missing));
    if (named.length === 1) {
      const { [named[0]]: bytes, ...rest } = offered;
      return openLevel(main, { ...pool, [missing]: bytes }, rest);
    }
    const wasWrong = openDialog.peek() === "missing" && waiting.peek()?.missing === missing;
    waiting.value = { main, missing, pool, wasWrong };
    openDialog.value = "missing";
  }
}

async function openPool(pool: Pool): Promise<void> {
  if (openDialog.peek() === "missing") {
    const { main, pool: earlier } = waiting.peek()!;
    return openLevel(main, earlier, pool);
  }
  const paths = Object.keys(pool);
  if (paths.length === 1 && !paths[0].includes("/")) {
    if (/\.in$/i.test(paths[0]))
      return offerInput(paths[0], (await quick.call("inspect", paths[0], pool)).text);
    if (!/\.toml$/i.test(paths[0])) return openLevel(paths[0], pool);
    // A rules file alone is for the level that is open.
    if (isJudged(doc.peek())) throw new Error(t().noLevel);
    const { text: rules } = await quick.call("inspect", paths[0], pool);
    const changed = await withEveryThing({ ...doc.peek(), rules });
    await quick.call("validate", changed);
    if (changed.rules !== rules) tab.value = "roles";
    return editDoc(changed);
  }
  const top = paths[0]?.split("/")[0];
  const folder = paths.every((path) => path.startsWith(`${top}/`)) ? top : ".";
  const { levels, skipped } = await quick.call("pick", folder ?? ".", pool);
  if (levels.length === 1) return openLevel(levels[0], pool);
  if (levels.length + skipped.length === 0) throw new Error(t().noLevel);
  choices.value = { levels, skipped, pool };
  openDialog.value = "choice";
}

function refuse(thrown: unknown): void {
  closeDialog();
  notice(t().notOpened(messageOf(thrown)), "error");
}

export const chooseLevel = (main: string) =>
  void openLevel(main, choices.peek()!.pool).catch(refuse);
export const openFiles = (files: File[]) => void read(files).then(openPool).catch(refuse);

export function acceptDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    fromEvent(event).then(
      (items) => openFiles(items.filter((item) => item instanceof File)),
      refuse,
    );
  });
}
