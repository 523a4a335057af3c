// What the page opens on: the user's settings and last level, and then any link.

import { effect } from "@preact/signals";
import { get, set } from "idb-keyval";

import { EngineFault, messageOf, quick } from "../engine/client";
import { type Language, language, messages } from "../shell/language";
import { notice } from "../shell/notices";
import { chosenTheme, type Theme } from "../shell/theme";
import { decodeLink, isLink, LinkError } from "./link";
import { openAndKeep, restoreAndKeep, withoutExtraFiles } from "./store";

const t = messages(
  {
    damaged: "This link is damaged, or was cut short.",
    oversized: "This link holds more than a link may.",
    newer: "This link was made by a newer playground.",
    untouched: "Your own level is as you left it.",
  },
  {
    damaged: "링크가 손상되었거나 중간에 잘렸습니다.",
    oversized: "링크에 담을 수 있는 크기를 넘었습니다.",
    newer: "더 새로운 버전에서 만든 링크입니다.",
    untouched: "작업하던 레벨은 그대로 있습니다.",
  },
);

const SETTINGS = "keyway-settings-v1";

async function followLink(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!isLink(fragment)) return;
  try {
    const linked = await withoutExtraFiles(await decodeLink(fragment));
    await quick.call("validate", linked);
    await openAndKeep(linked);
  } catch (thrown) {
    notice(
      `${thrown instanceof LinkError ? t()[thrown.fault] : `${messageOf(thrown)}.`} ${t().untouched}`,
      "error",
    );
    // If the engine did not load, a reload tries the link again.
    if (!(thrown instanceof LinkError || thrown instanceof EngineFault)) return;
  }
  // Once it is kept it leaves the address, or a reload would hide the edits made since.
  history.replaceState(null, "", location.pathname + location.search);
}

async function restoreSettings(): Promise<void> {
  // Where nothing can be kept, `restoreAndKeep` says so.
  const ignore = () => undefined;
  const read = async () => get<{ language: Language; theme?: Theme }>(SETTINGS);
  const settings = await read().catch(ignore);
  language.value = settings?.language ?? language.peek();
  chosenTheme.value = settings?.theme;
  const write = async () => set(SETTINGS, { language: language.value, theme: chosenTheme.value });
  effect(() => void write().catch(ignore));
}

export async function restore(): Promise<void> {
  await restoreSettings();
  await restoreAndKeep();
  await followLink();
  addEventListener("hashchange", () => void followLink());
}
