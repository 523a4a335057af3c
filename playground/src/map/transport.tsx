// Steps through the route, or through a finding's play.

import { useSignalEffect } from "@preact/signals";
import { Pause, Play } from "lucide-preact";

import { layers } from "../answers/search";
import { IconButton } from "../shell/button";
import { messages } from "../shell/language";
import { chosenNote, isRunning, replay, step, view } from "./view";

const t = messages(
  {
    run: "Replay",
    pause: "Pause",
    route: "Route",
    wave: "Wave",
    losing: "Losing play",
    shown: "The finding's play",
    step: "Step",
  },
  {
    run: "재생",
    pause: "일시 정지",
    route: "경로",
    wave: "물결",
    losing: "갇히는 과정",
    shown: "진단의 플레이",
    step: "걸음",
  },
);

const STEP_MS = 160;
/** A longer play is run faster. */
const LONGEST_MS = 8000;

function run(): (() => void) | undefined {
  const played = replay.value;
  if (!isRunning.value || !played) return undefined;
  const first = step.peek() < played.steps ? step.peek() : 0;
  const began = performance.now();
  const stepMs = Math.min(STEP_MS, LONGEST_MS / played.steps);
  let frame = requestAnimationFrame(function advance() {
    const exact = Math.min(first + (performance.now() - began) / stepMs || 0, played.steps);
    step.value = Math.ceil(exact);
    view!.progress = 1 - (step.peek() - exact);
    view!.viewport.follow(played.to[step.peek()]);
    view!.redraw();
    if (exact < played.steps) frame = requestAnimationFrame(advance);
    else isRunning.value = false;
  });
  return () => {
    cancelAnimationFrame(frame);
    view!.progress = 1;
    view!.redraw();
  };
}

export function Transport() {
  useSignalEffect(run);
  const played = replay.value;
  const { play, kind } = chosenNote.value ?? {};
  const what = typeof play !== "number" ? "route" : kind === "softlock" ? "losing" : "shown";
  const seek = (to: number) => {
    isRunning.value = false;
    step.value = to;
  };
  // It keeps its room without a play, so that a stroke never moves the map under the pen.
  return (
    <div class="bar transport" style={{ visibility: played ? "visible" : "hidden" }}>
      <IconButton
        icon={isRunning.value ? Pause : Play}
        label={isRunning.value ? t().pause : t().run}
        onClick={() => (isRunning.value = !isRunning.value)}
      />
      <span>{t()[layers.value?.hasLayers ? "wave" : what]}</span>
      <input
        type="range"
        aria-label={t().step}
        min={0}
        max={played?.steps ?? 0}
        value={step.value}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span id="step" class="faint">
        {step.value} / {played?.steps}
      </span>
    </div>
  );
}
