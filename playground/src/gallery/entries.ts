// The gallery's levels. The mechanics and the faults are the manual's own examples.

import { type Doc, textDoc } from "../document/doc";
import { firstLevel } from "../document/first_level";
import type { Language } from "../shell/language";

export type Entry = Record<Language, string> & { doc: Doc };

const files = Object.entries(
  import.meta.glob<string>(
    [
      "../../../examples/{mechanics,faults}/*",
      "../../../src/formats/init/presets/*.toml",
      "../../levels/*/*",
    ],
    { query: "?raw", import: "default", eager: true },
  ),
);
const fileAt = (end: string) => files.find(([path]) => path.endsWith(end))?.[1];

function examples(folder: string, titles: Record<string, [en: string, ko: string]>): Entry[] {
  return Object.entries(titles).map(([name, [en, ko]]) => {
    const stem = `${folder}/${name}`;
    const rules = fileAt(`${stem}.keyway.toml`) ?? fileAt(`${stem}.toml`);
    return { en, ko, doc: textDoc(fileAt(`${stem}.txt`)!, rules, `${name}.txt`) };
  });
}

const judged = (format: string, ...lines: string[]): Doc => ({
  ...textDoc(`${lines.join("\n")}\n`, "", "input.txt"),
  format,
});

const blank = ["@..............", ...Array<string>(7).fill("..............."), "..............>"];

export const sections = {
  begin: [
    { en: "An empty level", ko: "빈 레벨", doc: textDoc(`${blank.join("\n")}\n`) },
    { en: "One key, two doors", ko: "열쇠 하나, 문 둘", doc: firstLevel },
    {
      en: "Baekjoon 2206: break one wall",
      ko: "백준 2206: 벽 부수고 이동하기",
      doc: judged(
        "boj-2206",
        "7 11",
        "00010000010",
        "11010111010",
        "00010100010",
        "01110101110",
        "00000101000",
        "11111101011",
        "00000001000",
      ),
    },
    {
      en: "Baekjoon 9328: keys",
      ko: "백준 9328: 열쇠",
      doc: judged(
        "boj-9328",
        "1",
        "7 13",
        "*************",
        "..a.*.$.*.$.*",
        "*.***B*****C*",
        "*...A...b...*",
        "*****.***Z***",
        "*.$.D.*.$.c.*",
        "*************",
        "d",
      ),
    },
  ],
  presets: examples("presets", {
    platformer: ["Platformer", "플랫포머"],
    digging: ["Digging", "땅 파기"],
    "hit-points": ["Hit points", "체력"],
    carrying: ["Carrying", "들고 옮기기"],
    patrols: ["Patrols", "순찰"],
  }),
  mechanics: examples("mechanics", {
    locks: ["Locks", "자물쇠"],
    costs: ["Costs", "이동 비용"],
    diagonals: ["Diagonals", "대각선"],
    jumps: ["Jumps", "점프"],
    ice: ["Ice", "얼음"],
    conveyor: ["Conveyors", "컨베이어"],
    teleporter: ["Teleporters", "순간이동"],
    hazard: ["Hazards", "위험 칸"],
    crumble: ["Crumbling floor", "약한 바닥"],
    switch: ["Switches", "스위치"],
    lever: ["Levers", "레버"],
    plate: ["Plates", "발판"],
    blocks: ["Blocks", "블록"],
    pit: ["Pits", "구덩이"],
    walkers: ["Several walkers", "여러 캐릭터"],
  }),
  faults: examples("faults", {
    "wrong-door": ["A key spent on the wrong door", "엉뚱한 문에 쓴 열쇠"],
    "wrong-order": ["Doors in the wrong order", "순서가 틀린 문"],
    "point-of-no-return": ["A point of no return", "돌아올 수 없는 지점"],
    "key-behind-door": ["A key behind its door", "제 문 뒤에 있는 열쇠"],
    "key-on-door": ["A key on its door", "제 문 위에 놓인 열쇠"],
    "walled-key": ["A key walled in", "벽에 갇힌 열쇠"],
    "vault-wall": ["A lock that can be skipped", "건너뛸 수 있는 자물쇠"],
    "key-shuts-gate": ["A key that shuts the way", "길을 닫는 열쇠"],
    "wasted-battery": ["A wasted battery", "낭비한 배터리"],
    "teleporter-in-passage": ["A teleporter in the passage", "통로를 막은 순간이동"],
    "ice-corner": ["An icy dead end", "얼음 위의 막다른 곳"],
    "block-in-corner": ["A block in a corner", "구석에 박힌 블록"],
    "block-seals-room": ["A block that seals a room", "방을 막는 블록"],
  }),
  expectations: [
    ...examples("faults", {
      "skipped-key": ["A required key", "꼭 필요한 열쇠"],
      "keys-out-of-order": ["Keys in order", "열쇠의 순서"],
    }),
    ...examples("expectations", {
      steps: ["A range of steps", "걸음 수의 범위"],
      never: ["What must never hold", "일어나면 안 되는 일"],
      play: ["A recorded play", "기록된 플레이"],
      softlocks: ["Softlocks allowed", "소프트락 허용"],
    }),
  ],
} satisfies Record<string, Entry[]>;

sections.faults.push({
  en: "Loose ends",
  ko: "짝이 없는 것들",
  doc: textDoc(
    "; Warnings: a key with no door, a door with no key, and a switch and a gate that do nothing.\n@.a.±...>\n*B***=***\n*$***$***\n",
    'letters = true\n\n[[legend]]\nchar = "±"\nis = "switch"\nflag = "red"\n\n[[legend]]\nchar = "="\nis = "gate"\nflag = "blue"\n',
  ),
});
