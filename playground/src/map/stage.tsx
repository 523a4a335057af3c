import { describeCell } from "@replay/places.js";
import { Gamepad2, Layers, Maximize, Pencil, Redo2, Undo2, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { preview } from "../answers/repairs";
import { canRedo, canUndo, redo, undo } from "../document/history";
import { BrushBar } from "../draw/brush_bar";
import { Button, IconButton } from "../shell/button";
import { messages } from "../shell/language";
import { focusMap, mode } from "../shell/layout";
import { isDrawing, listenToPointer, onMapKey, ZOOM } from "./input";
import { Transport } from "./transport";
import { cursor, grid, indexOf, showOn, step, view } from "./view";

const t = messages(
  {
    draw: "Edit",
    play: "Play",
    search: "Search",
    undo: "Undo",
    redo: "Redo",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    fit: "Show the whole map",
    map: "The map",
    keys: "On the map, arrows choose a cell and Space draws; Shift and an arrow draws a line.",
    point: "Point at a cell to name it.",
    preview: "Preview: the level after this repair",
  },
  {
    draw: "편집",
    play: "플레이",
    search: "탐색",
    undo: "실행 취소",
    redo: "다시 실행",
    zoomIn: "확대",
    zoomOut: "축소",
    fit: "지도 전체 보기",
    map: "지도",
    keys: "지도에서 화살표로 칸을 고르고 Space로 그립니다. Shift와 화살표로는 선을 그립니다.",
    point: "칸을 가리키면 이름을 알려 줍니다.",
    preview: "미리 보기: 고친 뒤의 레벨",
  },
);

const MODES = [
  ["draw", Pencil],
  ["play", Gamepad2],
  ["search", Layers],
] as const;

function CellLabel() {
  void step.value;
  const index = cursor.value && grid.value && indexOf(cursor.value);
  const help = isDrawing() && matchMedia("(pointer: fine)").matches ? t().keys : t().point;
  return (
    <p id="cell" class="faint" aria-live="polite">
      {index === undefined ? help : <span lang="en">{describeCell(grid.value!, index)}</span>}
    </p>
  );
}

export function Stage() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => showOn(canvas.current!, listenToPointer), []);
  const isEditing = mode.value === "draw";
  return (
    <main class="stage">
      <div class="bar">
        <div class="segments">
          {MODES.map(([name, icon]) => (
            <Button
              key={name}
              icon={icon}
              label={t()[name]}
              aria-pressed={mode.value === name}
              onClick={() => {
                mode.value = name;
                focusMap();
              }}
            />
          ))}
        </div>
        <IconButton
          icon={Undo2}
          label={t().undo}
          hidden={!isEditing}
          disabled={!canUndo.value}
          onClick={undo}
        />
        <IconButton
          icon={Redo2}
          label={t().redo}
          hidden={!isEditing}
          disabled={!canRedo.value}
          onClick={redo}
        />
        <span class="gap" />
        <span class="zoom">
          <IconButton
            icon={ZoomOut}
            label={t().zoomOut}
            onClick={() => view?.viewport.zoom(1 / ZOOM)}
          />
          <IconButton icon={ZoomIn} label={t().zoomIn} onClick={() => view?.viewport.zoom(ZOOM)} />
        </span>
        <IconButton icon={Maximize} label={t().fit} onClick={() => view?.viewport.fit()} />
      </div>
      <div class="frame">
        <canvas
          id="map"
          ref={canvas}
          class={isDrawing() ? "drawing" : ""}
          tabIndex={0}
          role="application"
          aria-label={t().map}
          aria-describedby="cell"
          style={{ opacity: grid.value ? 1 : 0 }}
          onKeyDown={onMapKey}
        />
        {preview.value && mode.value !== "search" && <p class="overlay">{t().preview}</p>}
        <CellLabel />
      </div>
      {isDrawing() && <BrushBar />}
      {mode.value !== "play" && <Transport />}
    </main>
  );
}
