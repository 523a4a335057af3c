// Finding, previewing and applying repairs. All of it is dropped when the document changes.

import type { Edit, Repair, Repairs } from "@keyway/results.js";
import { effect, signal } from "@preact/signals";

import { type Doc, withLevelText } from "../document/doc";
import { doc, editDoc } from "../document/history";
import { only, readRules } from "../document/rules_text";
import { characterFor } from "../draw/legend";
import { withoutLinks } from "../draw/links";
import { Cancelled, LONG_SECONDS, messageOf, quick, slow } from "../engine/client";
import type { Scene, Things } from "../engine/operations";
import { covers, keysOf } from "../files/things";
import { notice } from "../shell/notices";

export const repairs = signal<{ seconds: number; found?: Repairs } | undefined>(undefined);
export const preview = signal<{ repair: Repair; scene: Scene } | undefined>(undefined);

effect(() => {
  void doc.value;
  repairs.value = preview.value = undefined;
});

/** Runs `ask`, and gives its answer to `use` unless the document has changed meanwhile. */
async function forThisDoc<T>(
  ask: (asked: Doc) => Promise<T>,
  use: (answer: T) => void,
): Promise<void> {
  const asked = doc.peek();
  try {
    const answer = await ask(asked);
    if (doc.peek() === asked) use(answer);
  } catch (thrown) {
    if (!(thrown instanceof Cancelled)) notice(messageOf(thrown), "error");
    if (!repairs.peek()?.found) repairs.value = undefined;
  }
}

export function findRepairs(seconds = LONG_SECONDS): Promise<void> {
  slow.cancel();
  repairs.value = { seconds };
  return forThisDoc(
    (asked) => slow.call("repairs", asked, seconds),
    (found) => (repairs.value = { seconds, found }),
  );
}

export function previewRepair(repair: Repair): Promise<void> {
  return forThisDoc(
    (asked) => slow.call("scene", { ...asked, edits: repair.edits }, LONG_SECONDS),
    (scene) => (preview.value = { repair, scene }),
  );
}

/** Changes the rules as far as the edits need, and returns the edits that are left for the text. */
function prepareRules(before: Doc, { things, roles }: Things, edits: Edit[]): [Doc, Edit[]] {
  let after = characterFor(before, { is: "floor" }).doc;
  const left = edits.filter(({ what, at, item, role }) => {
    // The cell keeps all else that its rule says, so the legend may need a character for that.
    const index = things.find((thing) => covers(thing, at!))?.rule;
    const rule = readRules(before.rules)?.legend?.[index ?? -1] ?? {};
    const gone = what === "dig" ? ["rock", "wall"] : [role ?? what.replace("remove-", ""), "floor"];
    const had = [rule.is ?? []].flat() as string[];
    const is = had.filter((each) => !gone.includes(each)).concat(what === "add-item" ? "item" : []);
    const kept = only(
      rule,
      (key) => keysOf(roles, is).includes(key) || !keysOf(roles, had).includes(key),
    );
    const meaning = { ...kept, is: is.length > 1 ? is : (is[0] ?? "floor") };
    after = characterFor(after, what === "add-item" ? { ...meaning, item: item! } : meaning).doc;
    if (role !== "link") return true;
    const unlinked = withoutLinks(after, (from) => String(from) === String(at), true);
    const wasInRules = unlinked !== after;
    after = unlinked;
    return !wasInRules;
  });
  return [after, left];
}

export function applyRepair({ edits }: Repair): Promise<void> {
  return forThisDoc(async (asked) => {
    const [prepared, left] = prepareRules(asked, await quick.call("things", asked), edits);
    return withLevelText(prepared, await quick.call("repairedText", prepared, left));
  }, editDoc);
}
