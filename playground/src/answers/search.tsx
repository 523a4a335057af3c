// The search itself, layer by layer. The map plays it as it plays a route, a wave to a step.

import { effect, signal } from "@preact/signals";
import type { PageData } from "@replay/data.d.ts";

import { Cancelled, LONG_SECONDS, messageOf, slow } from "../engine/client";
import { messages } from "../shell/language";
import { mode } from "../shell/layout";
import { notice } from "../shell/notices";
import { analysis, isStale } from "./analysis";
import { Legend } from "./findings";
import { Banner } from "./verdict";

const t = messages(
  {
    title: "The search, wave by wave",
    help: "Each layer is a copy of the map for one thing that the walker may hold.",
    searching: "Searching…",
  },
  {
    title: "탐색 과정",
    help: "층은 가진 것에 따라 나눈 지도의 사본입니다.",
    searching: "탐색 중…",
  },
);

export const layers = signal<PageData | undefined>(undefined);

effect(() => {
  layers.value = undefined;
  if (mode.value !== "search" || isStale.value) return;
  const { doc, scene } = analysis.peek()!;
  let isWanted = true;
  slow.cancel();
  slow.call("layers", doc, scene?.reach ? "reach" : "route", LONG_SECONDS).then(
    (page) => isWanted && (layers.value = page),
    (thrown) => {
      if (!isWanted) return;
      mode.value = "draw";
      if (!(thrown instanceof Cancelled)) notice(messageOf(thrown), "error");
    },
  );
  return () => void (isWanted = false);
});

export function SearchPanel() {
  const page = layers.value;
  return (
    <>
      <section id="search" class="stack" role="status">
        <Banner tone={page ? "plain" : "busy"} title={page ? t().title : t().searching}>
          {page?.hasLayers && <p>{t().help}</p>}
        </Banner>
        {[page?.headline, ...(page?.remarks ?? [])].map((line) => (
          <p key={line} class="sentence" lang="en">
            {line}
          </p>
        ))}
      </section>
      {page && <Legend {...page} />}
    </>
  );
}
