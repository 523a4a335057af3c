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

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  // A plain effect waits for the next frame, and until then keys would still go to the map.
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => opener instanceof HTMLElement && opener.focus();
  }, []);
  return (
    <dialog ref={element} aria-label={title} onClose={closeDialog}>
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
