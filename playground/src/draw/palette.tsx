import type { Cell } from "@keyway/results.js";
import { useSignal } from "@preact/signals";
import { Grid } from "@replay/grid.js";
import { BadgeCheck, Hand } from "lucide-preact";
import { useEffect } from "preact/hooks";

import { type Doc, isDrawable, textDoc } from "../document/doc";
import { doc } from "../document/history";
import { setRule } from "../document/rules_text";
import { quick } from "../engine/client";
import { SpriteIcon } from "../map/sprite_icon";
import { ARROW_STEPS } from "../play/controls";
import { messages } from "../shell/language";
import { focusMap, mode, tab } from "../shell/layout";
import { brush, brushes, chosenBrush, groups, ownBrushes, variants, wordsOf } from "./brushes";
import { painted } from "./paint";

const t = messages(
  {
    palette: "Palette",
    hand: "Move the map",
    own: "From the rules",
    ground: "Ground",
    goal: "Goal",
    keys: "Keys",
    ways: "Ways",
    machines: "Machines",
  },
  {
    palette: "팔레트",
    hand: "지도 옮기기",
    own: "규칙의 범례",
    ground: "지형",
    goal: "목표",
    keys: "열쇠",
    ways: "길",
    machines: "장치",
  },
);

const DRAWN = Object.keys(brushes).filter((name) => name !== "require");
const FIRST_CELLS: Cell[] = [
  [0, 0],
  [1, 0],
];

/** The engine draws each brush's icon: it is the first cell of a level with one stroke of it. */
function usualSamples(): Doc[] {
  return DRAWN.map((name) =>
    painted(
      textDoc(".."),
      name,
      variants.value,
      FIRST_CELLS.slice(0, brushes[name]!.meaning ? 1 : 2),
    ),
  );
}

/** One level with a cell for each of the legend's brushes, less the rules that name places. */
function ownSample(): Doc[] {
  const strip = (text: string, key: string) => setRule(text, [key]);
  const row = [...ownBrushes.value.keys()].join("");
  if (row === "") return [];
  const rules = ["link", "start", "to", "expect", "figure"].reduce(strip, doc.value.rules);
  return [textDoc(`${row}.`, rules)];
}

/** `key` changes when the samples do. Without icons, the brushes still work. */
function useIcons(samples: () => Doc[], key: string): Grid[] {
  const icons = useSignal<Grid[]>([]);
  useEffect(() => {
    const draw = async () => (await quick.call("maps", samples())).map((map) => new Grid(map));
    void draw()
      .catch(() => [])
      .then((grids) => (icons.value = grids));
  }, [key]);
  return icons.value;
}

function BrushButton({ name, icon, cell = 0 }: { name?: string; icon?: Grid; cell?: number }) {
  const [label, help] = name ? wordsOf(name) : [t().hand];
  const pieces = icon?.pieceSprites.filter((_, piece) => icon.pieceCells[piece] === cell) ?? [];
  const choose = () => {
    chosenBrush.value = name;
    if (tab.value === "roles") tab.value = "findings";
    focusMap();
  };
  const Icon = name === "require" ? BadgeCheck : !name && Hand;
  return (
    <button
      type="button"
      class={name ? "quiet" : "quiet wide"}
      title={help}
      aria-pressed={brush.value === name}
      tabIndex={brush.value === name ? 0 : -1}
      onClick={choose}
    >
      {Icon ? (
        <Icon size={22} />
      ) : (
        <SpriteIcon
          map={icon?.data}
          sprites={[...(icon?.tileAt(cell)?.sprites ?? []), ...pieces]}
        />
      )}
      {label}
    </button>
  );
}

/** The palette is one stop for Tab, and the arrows move within it. */
function moveFocus(event: KeyboardEvent): void {
  const [dx, dy] = ARROW_STEPS[event.key] ?? [];
  if (dx === undefined) return;
  const buttons = [...document.querySelectorAll<HTMLElement>(".palette button")];
  buttons.at((buttons.indexOf(event.target as HTMLElement) + dx + dy!) % buttons.length)!.focus();
  event.preventDefault();
}

export function Palette() {
  const icons = useIcons(usualSamples, JSON.stringify(variants.value));
  const [ownIcons] = useIcons(ownSample, JSON.stringify([...ownBrushes.value]));
  if (mode.value !== "draw" || !isDrawable(doc.value)) return null;
  return (
    <div class="palette" role="toolbar" aria-label={t().palette} onKeyDown={moveFocus}>
      <BrushButton />
      {ownBrushes.value.size > 0 && <h3 class="wide">{t().own}</h3>}
      {[...ownBrushes.value.keys()].map((name, cell) => (
        <BrushButton key={name} name={name} icon={ownIcons} cell={cell} />
      ))}
      {Object.entries(groups).map(([group, members]) => [
        <h3 key={group} class="wide">
          {t()[group as keyof typeof groups]}
        </h3>,
        Object.keys(members).map((name) => (
          <BrushButton key={name} name={name} icon={icons[DRAWN.indexOf(name)]} />
        )),
      ])}
    </div>
  );
}
