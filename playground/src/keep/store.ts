// The levels that have been worked on, kept in the browser until the user deletes them. Each
// opening has a place of its own, so that opening a link or an example never writes over earlier
// work. A tab writes only to the places whose locks it holds, and edits a copy of any other.

import { effect, signal } from "@preact/signals";
import { createStore, del, delMany, get, getMany, keys, promisifyRequest, set } from "idb-keyval";

import { baseName, type Doc, levelText, withLevelText } from "../document/doc";
import { doc, openDoc, opening, readable, startWith } from "../document/history";
import { EngineFault, quick } from "../engine/client";
import { messages } from "../shell/language";
import { notice } from "../shell/notices";

const t = messages(
  {
    failed: "This browser would not keep your work. Save it as files, or as a link.",
    copied: "This level is open in another tab, so your changes are kept as a copy under Levels.",
  },
  {
    failed: "브라우저에 작업을 보관하지 못했습니다. 파일이나 링크로 저장해 주세요.",
    copied: "이 레벨이 다른 탭에도 열려 있어서, 변경 내용은 레벨 목록에 사본으로 보관됩니다.",
  },
);

export interface Kept {
  id: string;
  doc: Doc;
  /** When it was last changed. */
  time: number;
  /** An editor's files may be large and never change, so they are stored once, under this key. */
  filesKey?: string;
  /** Of the latest version that was known to be readable, in case this one is not. */
  readable?: { text?: string; rules: string };
}

// The keys carry the format's version.
const LEVEL = "keyway-level-v2:";
const FILES = "keyway-files-v2:";
const NAME = "keyway-name-v2:";
const SHOWN = "keyway-shown-v2";
const [OLD_LEVELS, OLD_SHOWN] = ["keyway-levels-v1", "keyway-shown-v1"];

/** A kept level, or an example that has not been edited. */
type Shown = { id: string } | { doc: Doc };

/** The latest first, and without their editors' files. `listKept` brings it up to date. */
export const kept = signal<(Kept & { name?: string })[]>([]);

/** By opening. `stored` needs no writing: it is in the store, or is an example. */
const places = new Map<number, { id?: string; stored?: Doc }>();
const owned = new Set<string>();
const filesKeys = new WeakMap<Doc["files"], string>();
const store = createStore("keyval-store", "keyval");
let lastWrite: Promise<unknown> = Promise.resolve();

const newId = () => `${Date.now()}-${Math.random()}`;
/** All that can be edited. */
const spelt = (each: Doc) =>
  JSON.stringify([each.main, each.format, each.rules, each.index, levelText(each)]);

const warn = () => notice(t().failed, "error");

/** Takes the lock, if it is free, for as long as the page lives. Only a secure page has locks. */
async function claim(id: string): Promise<void> {
  if (owned.has(id) || !("locks" in navigator)) return;
  await new Promise<void>((settled) => {
    const hold = (lock: Lock | null) => {
      if (lock) owned.add(id);
      settled();
      return lock && new Promise(() => {});
    };
    navigator.locks.request(LEVEL + id, { ifAvailable: true }, hold).catch(() => settled());
  });
}

/** The document with only the files that the engine reads for it. */
export async function withoutExtraFiles(whole: Doc): Promise<Doc> {
  const paths = Object.keys(whole.files);
  if (paths.length === 1) return whole;
  const read = await quick.call("filesRead", whole).catch((thrown) => {
    if (!(thrown instanceof EngineFault)) throw thrown;
    // What a map that cannot be read would need is not known, but these sorts are all it can be.
    return paths.filter((path) => /\.(t[sm]?[xj]|tiled-project|ldtkl)$/i.test(path));
  });
  // Half-typed rules keep the engine from the project that they name.
  const project = baseName(/^\s*project\s*=\s*["'](.*?)["']/m.exec(whole.rules)?.[1] ?? "");
  const needed = paths.filter(
    (path) => path === whole.main || read.includes(path) || baseName(path) === project,
  );
  if (needed.length === paths.length) return whole;
  return { ...whole, files: Object.fromEntries(needed.map((path) => [path, whole.files[path]])) };
}

/** It waits for no answer before it commits, so a reload straight afterwards loses nothing. */
async function write(entry: Kept): Promise<void> {
  const { files } = entry.doc;
  const isText = Object.values(files).every((file) => typeof file === "string");
  const earlierKey = filesKeys.get(files);
  const filesKey = isText ? undefined : (earlierKey ?? FILES + newId());
  if (filesKey) filesKeys.set(files, filesKey);
  const record = filesKey ? { ...entry, doc: { ...entry.doc, files: {} }, filesKey } : entry;
  await store("readwrite", (objects) => {
    if (filesKey && !earlierKey) objects.put(files, filesKey);
    objects.put(record, LEVEL + entry.id);
    objects.transaction.commit();
    return promisifyRequest(objects.transaction);
  });
  // The files go when their last level is deleted, in any tab.
  if (earlierKey && !(await keys()).includes(earlierKey)) await set(earlierKey, files);
}

/** The level, and a version of it to fall back on. */
export async function readKept(id: string): Promise<{ stored: Doc; good: Doc } | undefined> {
  const entry = await get<Kept>(LEVEL + id);
  const files = entry?.filesKey ? await get<Doc["files"]>(entry.filesKey) : entry?.doc.files;
  if (!entry || !files) return undefined;
  if (entry.filesKey) filesKeys.set(files, entry.filesKey);
  const stored = { ...entry.doc, files };
  const { text, rules } = entry.readable ?? { rules: stored.rules };
  const good = { ...(text ? withLevelText(stored, text) : stored), rules, placesIn: undefined };
  return { stored, good };
}

/** Shows a kept level as it is now, which another tab may have changed since it was listed. */
export async function openKept(id: string, show = openDoc): Promise<void> {
  await claim(id);
  const { stored, good } = (await readKept(id)) ?? {};
  if (!stored) return;
  show(stored, (number) => {
    places.set(number, { id, stored });
    if (spelt(good!) !== spelt(stored)) readable.set(number, good!);
  });
}

/** This tab comes back to what it showed, and a new tab to what any showed last. */
function remember(shown: Shown): void {
  for (const storage of [sessionStorage, localStorage])
    storage.setItem(SHOWN, JSON.stringify(shown));
}

async function keep(shown: Doc, number: number): Promise<void> {
  const place = places.get(number) ?? { stored: shown };
  places.set(number, place);
  if (shown !== place.stored) {
    if (place.id === undefined || !owned.has(place.id)) {
      if (place.id !== undefined && "locks" in navigator) notice(t().copied);
      place.id = newId();
      void claim(place.id);
      owned.add(place.id);
    }
    place.stored = shown;
    const good = readable.get(number);
    const entry = { id: place.id, doc: shown, time: Date.now() };
    const fallback = good && { text: levelText(good), rules: good.rules };
    lastWrite = write({ ...entry, readable: fallback }).catch(warn);
  }
  remember(place.id === undefined ? { doc: shown } : { id: place.id });
  await lastWrite;
}

export async function listKept(): Promise<void> {
  await lastWrite;
  const names = (await keys<string>()).filter((key) => key.startsWith(LEVEL));
  const entries = (await getMany<Kept | undefined>(names)).filter((entry) => entry !== undefined);
  const given = await getMany<string | undefined>(entries.map(({ id }) => NAME + id));
  kept.value = entries
    .map((entry, index) => ({ ...entry, name: given[index] }))
    .sort((a, b) => b.time - a.time);
}

/** A name has a key of its own, so that any tab may change it. */
export const renameKept = (id: string, name: string) => set(NAME + id, name).then(listKept, warn);

/** Resolves once it is stored. Text that is kept already is not kept twice. */
export async function openAndKeep(next: Doc): Promise<void> {
  await listKept().catch(warn);
  const wanted = levelText(next) !== undefined && spelt(next);
  const twin = kept.peek().find((entry) => spelt(entry.doc) === wanted);
  if (twin) return openKept(twin.id);
  openDoc(next, (number) => places.set(number, {}));
  await lastWrite;
}

export async function deleteKept({ id, filesKey }: Kept): Promise<void> {
  await delMany([LEVEL + id, NAME + id]);
  await listKept();
  if (filesKey && !kept.peek().some((other) => other.filesKey === filesKey)) await del(filesKey);
}

/** Release 1.1 kept one list of levels, each with every file that had been dropped with it. */
async function migrate(): Promise<void> {
  const [all = [], shown] = await Promise.all([get<Kept[]>(OLD_LEVELS), get<Kept>(OLD_SHOWN)]);
  const idOf = ({ id, time }: Kept) => `${id}-${time}`;
  const listed = all.find(({ id }) => id === shown?.id);
  // What was shown may be an example, or a level that the list had no more room for.
  const isListed = listed && shown && spelt(listed.doc) === spelt(shown.doc);
  for (const entry of shown && !isListed ? [...all, shown] : all) {
    await write({ ...entry, id: idOf(entry), doc: await withoutExtraFiles(entry.doc) });
  }
  if (shown) remember({ id: idOf(listed && isListed ? listed : shown) });
  if (shown || all.length > 0) await delMany([OLD_LEVELS, OLD_SHOWN]);
}

/** Shows what was last shown, and from then on keeps every change. */
export async function restoreAndKeep(): Promise<void> {
  try {
    await migrate().catch(warn);
    const text = sessionStorage.getItem(SHOWN) ?? localStorage.getItem(SHOWN);
    const shown = JSON.parse(text ?? "{}") as Partial<{ id: string; doc: Doc }>;
    if (shown.id !== undefined) await openKept(shown.id, startWith);
    else if (shown.doc) startWith(shown.doc);
    // Opens the connection now, so that the first edit does not have to wait for it.
    await store("readonly", () => {});
  } catch {
    warn();
  }
  effect(() => void keep(doc.value, opening.value).catch(warn));
}
