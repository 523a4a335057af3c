import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { IconButton } from "./button";
import { messages } from "./language";

export const t = messages({ close: "Close" }, { close: "닫기" });

export const openDialog = signal<"gallery" | "judge" | "save" | "missing" | "choice" | undefined>(
  undefined,
);
export const closeDialog = () => (openDialog.value = undefined);

/** The second click of a double click that closed a dialog is not meant for what lay under it. */
function ignoreSecondClick(first: MouseEvent): void {
  if (first.detail === 0) return;
  const swallow = (event: MouseEvent) => {
    const isNear = Math.hypot(event.x - first.x, event.y - first.y) < 16;
    if (isNear && event.timeStamp - first.timeStamp < 500 && !openDialog.peek())
      event.stopPropagation();
  };
  const options = { capture: true, signal: AbortSignal.timeout(10_000) };
  // From the window, which this click has already passed.
  for (const type of ["pointerdown", "click"] as const) addEventListener(type, swallow, options);
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  // A plain effect waits for the next frame, and until then keys would still go to the map.
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    // Closing it gives the focus back.
    return () => dialog.close();
  }, []);
  return (
    <dialog
      ref={element}
      aria-label={title}
      onClose={() => element.current && closeDialog()}
      onClick={ignoreSecondClick}
    >
      <div class="stack">
        <div class="row spread">
          <h2>{title}</h2>
          <IconButton icon={X} label={t().close} onClick={closeDialog} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
