// What can be drawn. A brush is the legend rule that its cells must have.

import { computed, signal } from "@preact/signals";

import { analysis } from "../answers/analysis";
import { doc } from "../document/history";
import { readRules, spellPairs, type Table } from "../document/rules_text";
import { messages } from "../shell/language";
import { canonical, charactersOf, meaningOf } from "./legend";

export type Variants = Record<"kind" | "flag" | "direction" | "cost", string | number>;

const MOST_OWN = 40;

/** The level's own kinds and flags come first, and a letter that labels one is not offered too. */
export const choices = computed((): Record<keyof Variants, (string | number)[]> => {
  const { kinds = [], flags = [], page } = analysis.value?.scene ?? {};
  const labels = page?.map.sprites
    .filter(({ groups }) => groups[0]?.startsWith("kind"))
    .map(({ captions }) => captions[0]?.text.toLowerCase());
  const { items } = readRules(doc.value.rules) ?? {};
  const own = kinds.map(({ name }) => name).filter((name) => !items?.[name]?.max);
  const letters = [..."abcdef"].filter((each) => own.includes(each) || !labels?.includes(each));
  const colours = ["red", "blue", "green"];
  const before = (names: string[], usual: string[]) => [
    ...names.filter((name) => !usual.includes(name)).slice(0, MOST_OWN),
    ...usual,
  ];
  return {
    kind: before(own, letters),
    flag: before(
      flags.map(({ name }) => name),
      colours,
    ),
    direction: ["east", "south", "west", "north"],
    cost: [2, 3, 5, 9],
  };
});

export interface Brush {
  /** Absent if it changes only the rules: a link, drawn by its two ends, or a requirement. */
  meaning?: (variants: Variants) => Table;
  varies?: keyof Variants;
}

const plain = (is: string): Brush => ({ meaning: () => ({ is }) });
const flagged = (is: string, more = {}): Brush => ({
  varies: "flag",
  meaning: ({ flag }) => ({ is, flag, ...more }),
});
const keyed = (is: string, more = {}): Brush => ({
  varies: "kind",
  meaning: ({ kind }) => ({ is, item: kind, ...more }),
});
const directed = (is: string): Brush => ({
  varies: "direction",
  meaning: ({ direction }) => ({ is, direction }),
});

export const groups = {
  ground: {
    floor: plain("floor"),
    rock: plain("rock"),
    wall: plain("wall"),
    mud: { varies: "cost", meaning: ({ cost }) => ({ is: "floor", cost }) },
  },
  goal: {
    start: plain("start"),
    exit: plain("exit"),
    loot: plain("loot"),
    walker: plain("start"),
    require: {},
  },
  keys: {
    key: keyed("item"),
    door: keyed("door"),
    button: keyed("item", { touch: true }),
    twoLocks: {
      varies: "kind",
      meaning: ({ kind }) => ({ is: "door", needs: { a: 1, [kind === "a" ? "b" : kind]: 1 } }),
    },
    hammer: { meaning: () => ({ is: "item", item: "break" }) },
  },
  ways: {
    oneway: directed("oneway"),
    conveyor: directed("conveyor"),
    stairs: {},
    teleporter: {},
    ice: plain("ice"),
    crumble: plain("crumble"),
    hazard: plain("hazard"),
  },
  machines: {
    switch: flagged("switch"),
    lever: flagged("lever"),
    plate: flagged("plate"),
    gate: flagged("gate"),
    openGate: flagged("gate", { open: "off" }),
    block: plain("block"),
    pit: plain("pit"),
    target: plain("target"),
  },
} satisfies Record<string, Record<string, Brush>>;

type Groups = typeof groups;
type BrushName = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];
export const brushes: Record<string, Brush | undefined> = Object.fromEntries(
  Object.values(groups).flatMap((group) => Object.entries(group)),
);

/** Each character of the legend with its rule, but for the rules that the usual brushes added. */
export const ownBrushes = computed(() => {
  const { legend = [], items } = readRules(doc.value.rules) ?? {};
  const isAdded = (rule: Table) => {
    if (!rule.optional || items?.[rule.item as string]?.max) return false;
    const like = { ...rule, kind: rule.item ?? Object.keys(rule.needs ?? {}).at(-1) } as Table;
    const makes = (each?: Brush) => canonical(each?.meaning?.(like as Variants) ?? {});
    return Object.values(brushes).map(makes).includes(canonical(rule));
  };
  const rules = legend.filter((rule) => !isAdded(rule));
  const entries = rules.flatMap((rule) => charactersOf(rule).map((each) => [each, rule] as const));
  return new Map(entries.slice(0, MOST_OWN));
});

/** The name of a usual brush, or a character of the legend. With none, a drag moves the map. */
export const chosenBrush = signal<string | undefined>("rock");
export const brush = computed(() => {
  const name = chosenBrush.value;
  return name === undefined || brushes[name] || ownBrushes.value.has(name) ? name : "rock";
});
/** Whether the brush fills each cell that a drag crosses. */
export const brushDrags = computed(() => {
  const usual = brushes[brush.value ?? ""];
  return !usual || usual.meaning !== undefined;
});

export const chosenVariants = signal<Partial<Variants>>({ cost: 3 });
/** Those chosen, where this level offers them. */
export const variants = computed(() => {
  const entries = Object.entries(choices.value).map(([name, offered]) => {
    const chosen = chosenVariants.value[name as keyof Variants];
    return [name, offered.find((each) => each === chosen) ?? offered[0]];
  });
  return Object.fromEntries(entries) as Variants;
});

export function wordsOf(name: string): [name: string, help: string] {
  const rule = ownBrushes.value.get(name);
  if (!rule) return brushWords()[name as BrushName];
  const look = Array.isArray(rule.looks)
    ? (rule.looks as string[])[Number(rule.state ?? 0)]
    : undefined;
  const what = look ?? rule.id ?? (rule.is === "item" ? rule.item : undefined) ?? rule.is;
  const [label] = [what].flat() as string[];
  return [`${name} ${label}`, spellPairs(meaningOf(rule)).join(", ")];
}

/** Each brush's name, and what it draws. */
const brushWords = messages<Record<BrushName, [name: string, help: string]>>(
  {
    floor: ["Floor", "Rubs out whatever is there."],
    rock: ["Rock", "Never entered."],
    wall: ["Wall", "Entering it takes one break."],
    mud: ["Mud", "Floor that costs more."],
    start: ["Start", "Where the player begins."],
    exit: ["Exit", "Where the level ends."],
    loot: ["Loot", "To be collected, if the rules say so."],
    walker: ["Walker", "One more start. The walkers share what they hold."],
    require: ["Require", "Choose a key or a cell that every winning play must take."],
    key: ["Key", "Opens the doors of its kind."],
    door: ["Door", "Needs the key of its kind."],
    button: ["Button", "A key that is also taken from beside it."],
    twoLocks: ["Two locks", "A door that needs two keys."],
    hammer: ["Hammer", "Gives one break."],
    oneway: ["One-way", "Crossed only in its direction."],
    conveyor: ["Conveyor", "Carries the player on."],
    stairs: ["Stairs", "An optional link, both ways. Choose its two ends."],
    teleporter: ["Teleporter", "A forced link. Choose it, then where it leads."],
    ice: ["Ice", "The player slides on."],
    crumble: ["Crumble", "Bears one crossing."],
    hazard: ["Hazard", "No move may enter it."],
    switch: ["Switch", "Each step onto it flips its gates."],
    lever: ["Lever", "Flips its gates when pulled."],
    plate: ["Plate", "Holds its gates open while something is on it."],
    gate: ["Gate", "Shut until its flag is on."],
    openGate: ["Open gate", "Open until its flag is on."],
    block: ["Block", "Can be pushed."],
    pit: ["Pit", "A block fills it."],
    target: ["Target", "The goal includes a block here."],
  },
  {
    floor: ["바닥", "그 칸에 있는 것을 지웁니다."],
    rock: ["바위", "들어갈 수 없습니다."],
    wall: ["벽", "부수기 한 번을 쓰면 들어갑니다."],
    mud: ["진흙", "비용이 더 드는 바닥입니다."],
    start: ["시작", "플레이어가 출발하는 곳입니다."],
    exit: ["출구", "레벨이 끝나는 곳입니다."],
    loot: ["보물", "규칙에 따라 모아야 할 수 있습니다."],
    walker: ["캐릭터", "시작 칸을 더합니다. 소지품은 함께 씁니다."],
    require: ["필수", "클리어하려면 꼭 거쳐야 하는 열쇠나 칸을 고르세요."],
    key: ["열쇠", "같은 종류의 문을 엽니다."],
    door: ["문", "같은 종류의 열쇠가 필요합니다."],
    button: ["버튼", "옆 칸에서도 얻는 열쇠입니다."],
    twoLocks: ["이중 잠금", "열쇠 두 개가 필요한 문입니다."],
    hammer: ["망치", "부수기 한 번을 줍니다."],
    oneway: ["일방통행", "한 방향으로만 지나갑니다."],
    conveyor: ["컨베이어", "플레이어를 실어 나릅니다."],
    stairs: ["계단", "골라서 타는 양방향 연결입니다. 양 끝을 고르세요."],
    teleporter: ["순간이동", "강제 연결입니다. 입구와 도착지를 차례로 고르세요."],
    ice: ["얼음", "플레이어가 미끄러집니다."],
    crumble: ["약한 바닥", "한 번만 지나갈 수 있습니다."],
    hazard: ["위험", "들어가는 이동은 할 수 없습니다."],
    switch: ["스위치", "밟을 때마다 게이트가 바뀝니다."],
    lever: ["레버", "당기면 게이트가 바뀝니다."],
    plate: ["발판", "무언가 올라가 있는 동안 게이트를 엽니다."],
    gate: ["게이트", "플래그가 켜지면 열립니다."],
    openGate: ["열린 게이트", "플래그가 켜지면 닫힙니다."],
    block: ["블록", "밀 수 있습니다."],
    pit: ["구덩이", "블록으로 메울 수 있습니다."],
    target: ["목표 칸", "여기에 블록을 놓아야 합니다."],
  },
);
