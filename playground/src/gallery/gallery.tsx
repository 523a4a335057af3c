import { useSignal } from "@preact/signals";
import type { MapData } from "@replay/data.d.ts";
import { Grid } from "@replay/grid.js";
import { penOf, SpritePainter } from "@replay/sprites.js";
import { Trash2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { baseName, isJudged } from "../document/doc";
import { openDoc } from "../document/history";
import { quick } from "../engine/client";
import { deleteKept, type Kept, kept, listKept, openKept } from "../keep/store";
import { IconButton } from "../shell/button";
import { closeDialog, Dialog } from "../shell/dialog";
import { language, messages } from "../shell/language";
import { tab } from "../shell/layout";
import { type Entry, sections } from "./entries";

const t = messages(
  {
    title: "Levels",
    yours: "Yours, kept in this browser",
    remove: "Delete",
    confirm: (name: string) => `Delete ${name} from this browser?`,
    begin: "Start here",
    mechanics: "Mechanics",
    faults: "Faults",
  },
  {
    title: "레벨",
    yours: "이 브라우저에 보관된 내 레벨",
    remove: "삭제",
    confirm: (name) => `이 브라우저에서 ${name} 레벨을 삭제할까요?`,
    begin: "여기서 시작",
    mechanics: "메커니즘",
    faults: "결함",
  },
);

const CELL_PIXELS = 28;
const entries: Entry[] = Object.values(sections).flat();

function Thumbnail({ map }: { map?: MapData }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!map) return;
    const [grid, painter] = [new Grid(map), new SpritePainter(map.glyphs)];
    const pen = penOf(
      Object.assign(canvas.current!, {
        width: grid.columns * CELL_PIXELS,
        height: grid.rows * CELL_PIXELS,
      }),
    );
    grid.ground.forEach((_, cell) => {
      const [x, y] = [grid.columnOf(cell) * CELL_PIXELS, grid.rowOf(cell) * CELL_PIXELS];
      pen.fillStyle = grid.tintAt(cell);
      pen.fillRect(x, y, CELL_PIXELS, CELL_PIXELS);
      for (const sprite of [
        ...grid.tileAt(cell).sprites.map((each) => map.sprites[each]),
        ...grid.spritesAt(cell),
      ]) {
        painter.draw(pen, sprite, [x + CELL_PIXELS / 2, y + CELL_PIXELS / 2], CELL_PIXELS);
      }
    });
  }, [map]);
  return <canvas ref={canvas} aria-hidden="true" />;
}

function KeptLevel({ entry, onOpen }: { entry: Kept; onOpen: () => void }) {
  const name = isJudged(entry.doc) ? entry.doc.format : baseName(entry.doc.main);
  const time = new Date(entry.time).toLocaleString(language.value, {
    dateStyle: "short",
    timeStyle: "medium",
  });
  const remove = () => confirm(t().confirm(`${name} (${time})`)) && void deleteKept(entry);
  return (
    <span class="kept">
      <button type="button" onClick={onOpen}>
        {name}
        <span class="faint">{time}</span>
      </button>
      <IconButton icon={Trash2} label={t().remove} onClick={remove} />
    </span>
  );
}

export function Gallery() {
  // Where nothing can be kept, the store has said so.
  useEffect(() => void listKept().catch(() => {}), []);
  const maps = useSignal<MapData[]>([]);
  // Without thumbnails the list still works.
  useEffect(
    () =>
      void quick
        .call(
          "maps",
          entries.map(({ doc }) => doc),
        )
        .then(
          (all) => (maps.value = all),
          () => {},
        ),
    [],
  );
  const choosing = (open: () => void) => () => {
    open();
    tab.value = "findings";
    closeDialog();
  };
  return (
    <Dialog title={t().title}>
      {kept.value.length > 0 && <h3>{t().yours}</h3>}
      <div id="kept" class="row">
        {kept.value.map((entry) => (
          <KeptLevel
            key={entry.id}
            entry={entry}
            onOpen={choosing(() => void openKept(entry.id))}
          />
        ))}
      </div>
      {Object.entries(sections).map(([name, members]) => [
        <h3 key={name}>{t()[name as keyof typeof sections]}</h3>,
        <div key={`${name} levels`} class="gallery">
          {members.map((entry) => (
            <button key={entry.en} type="button" onClick={choosing(() => openDoc(entry.doc))}>
              <Thumbnail map={maps.value[entries.indexOf(entry)]} />
              {entry[language.value]}
            </button>
          ))}
        </div>,
      ])}
    </Dialog>
  );
}
