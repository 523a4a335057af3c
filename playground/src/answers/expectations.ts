// Adds to the rules' `[expect]`.

import type { Cell } from "@keyway/results.js";

import { doc } from "../document/history";
import { readRules } from "../document/rules_text";
import { sameCell } from "../draw/links";
import { changeRule } from "../draw/paint";
import { quick } from "../engine/client";
import { nameOf, placeOf, showNextFinding } from "../map/view";
import { messages } from "../shell/language";
import { tab } from "../shell/layout";
import { notice } from "../shell/notices";

const t = messages(
  {
    added: (what: string) => `Every winning play must now take ${what}.`,
    removed: (what: string) => `${what} is no longer required.`,
  },
  {
    added: (what) => `이제 클리어하려면 꼭 거쳐야 합니다: ${what}`,
    removed: (what) => `더는 필수가 아닙니다: ${what}`,
  },
);

/** Requires the kind of item on a cell, or else the cell; or if it is required, ends that. */
export async function toggleRequired(cell: Cell): Promise<void> {
  // If the level cannot be read, the edit below is refused with the cause.
  const items = await quick.call("items", doc.peek()).catch(() => []);
  const kind = items.find(({ at }) => sameCell(at, cell))?.item;
  const place = placeOf(cell);
  const entry = kind ?? (typeof place === "string" ? { at: place } : place);
  const old = [readRules(doc.peek().rules)?.expect?.required ?? []].flat(1);
  const others = old.filter((each) => JSON.stringify(each) !== JSON.stringify(entry));
  const isAdded = others.length === old.length;
  const required = isAdded ? [...old, entry] : others;
  changeRule(["expect", "required"], required.length > 0 ? required : undefined);
  notice(t()[isAdded ? "added" : "removed"](kind ? `"${kind}"` : nameOf(cell)));
  tab.value = "findings";
  if (isAdded) showNextFinding("expectation");
}
