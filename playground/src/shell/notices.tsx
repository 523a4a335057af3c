// One short message at a time, at the foot of the page.

import { effect, signal } from "@preact/signals";
import { CircleAlert, Info, X } from "lucide-preact";

import { doc } from "../document/history";
import { IconButton } from "./button";
import { t } from "./dialog";
import { mode } from "./layout";

const SHOWN_MS = 6000;

const current = signal<{ text: string; tone: "info" | "error" } | undefined>(undefined);

effect(() => {
  void [doc.value, mode.value];
  if (current.peek()?.tone === "error") current.value = undefined;
});

/** An error stays until it is dismissed, or the user goes on to edit or play. */
export function notice(text: string, tone: "info" | "error" = "info"): void {
  const shown = { text, tone };
  current.value = shown;
  if (tone === "error") return;
  setTimeout(() => {
    if (current.value === shown) current.value = undefined;
  }, SHOWN_MS);
}

export function Notices() {
  const shown = current.value;
  return (
    <div id="notices" role="status">
      {shown && (
        <div class={`notice ${shown.tone}`}>
          {shown.tone === "error" ? <CircleAlert size={18} /> : <Info size={18} />}
          <p class="message">{shown.text}</p>
          <IconButton icon={X} label={t().close} onClick={() => (current.value = undefined)} />
        </div>
      )}
    </div>
  );
}
