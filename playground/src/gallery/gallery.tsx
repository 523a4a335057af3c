import { Grid } from "@replay/grid.js";
import { MapView } from "@replay/map_view.js";
import { Pencil, Trash2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import { baseName, type Doc, isJudged, withoutExtension } from "../document/doc";
import { openDoc } from "../document/history";
import { quick } from "../engine/client";
import { deleteKept, kept, openKept, readKept, renameKept } from "../keep/store";
import { IconButton } from "../shell/button";
import { closeDialog, Dialog } from "../shell/dialog";
import { language, messages } from "../shell/language";
import { tab } from "../shell/layout";
import { sections } from "./entries";

const t = messages(
  {
    title: "Levels",
    yours: "Yours, kept in this browser",
    rename: "Rename",
    remove: "Delete",
    confirm: (name: string) => `Delete ${name} from this browser?`,
    begin: "Start here",
    mechanics: "Mechanics",
    faults: "Faults",
    presets: "Start from a game's own rules",
    expectations: "Expectations",
  },
  {
    title: "레벨",
    yours: "이 브라우저에 보관된 내 레벨",
    rename: "이름 바꾸기",
    remove: "삭제",
    confirm: (name) => `이 브라우저에서 ${name} 레벨을 삭제할까요?`,
    begin: "여기서 시작",
    mechanics: "메커니즘",
    faults: "결함",
    presets: "게임 고유의 규칙으로 시작",
    expectations: "기대 조건",
  },
);

/** Drawn when it is scrolled into view. Without its picture, a level can still be opened. */
function Thumbnail({ read }: { read: () => Promise<Doc> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current!;
    const draw = async () => {
      observer.disconnect();
      const [map] = await quick.call("maps", [await read()]);
      new MapView(element, new Grid(map)).viewport.fit();
    };
    const observer = new IntersectionObserver(
      (seen) => seen.some((each) => each.isIntersecting) && void draw().catch(() => {}),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <span class="thumbnail">
      <canvas ref={canvas} aria-hidden="true" />
    </span>
  );
}

const choosing = (open: () => void) => () => {
  open();
  tab.value = "findings";
  closeDialog();
};

function KeptLevel({ entry }: { entry: (typeof kept.value)[number] }) {
  const { id, doc } = entry;
  const name = entry.name || (isJudged(doc) ? doc.format : withoutExtension(baseName(doc.main)));
  const time = new Date(entry.time).toLocaleString(language.value, {
    dateStyle: "short",
    timeStyle: "short",
  });
  const read = async () => {
    const { stored, good } = (await readKept(id))!;
    return quick.call("validate", stored).then(
      () => stored,
      () => good,
    );
  };
  const rename = () => void renameKept(id, prompt(t().rename, name)?.trim() ?? name);
  const remove = () => confirm(t().confirm(`${name} (${time})`)) && void deleteKept(entry);
  return (
    <div class="kept">
      <button type="button" onClick={choosing(() => void openKept(id))}>
        <Thumbnail read={read} />
        {name}
        <span class="faint">{time}</span>
      </button>
      <IconButton icon={Pencil} label={t().rename} onClick={rename} />
      <IconButton icon={Trash2} label={t().remove} onClick={remove} />
    </div>
  );
}

export function Gallery() {
  return (
    <Dialog title={t().title}>
      {kept.value.length > 0 && <h3>{t().yours}</h3>}
      <div id="kept" class="gallery">
        {kept.value.map((entry) => (
          <KeptLevel key={entry.id} entry={entry} />
        ))}
      </div>
      {Object.entries(sections).map(([name, members]) => [
        <h3 key={name}>{t()[name as keyof typeof sections]}</h3>,
        <div key={`${name} levels`} class="gallery">
          {members.map((entry) => (
            <button key={entry.en} type="button" onClick={choosing(() => openDoc(entry.doc))}>
              <Thumbnail read={() => Promise.resolve(entry.doc)} />
              {entry[language.value]}
            </button>
          ))}
        </div>,
      ])}
    </Dialog>
  );
}
