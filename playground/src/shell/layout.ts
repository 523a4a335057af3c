// Which part of the page is in use.

import { signal } from "@preact/signals";

export const mode = signal<"draw" | "play" | "search">("draw");

export type Tab = "findings" | "settings" | "roles" | "text";
export const tab = signal<Tab>("findings");

export const focusMap = () => document.getElementById("map")?.focus({ preventScroll: true });
