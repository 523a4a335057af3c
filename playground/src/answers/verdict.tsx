import type { Check } from "@keyway/results.js";
import {
  CircleAlert,
  CircleCheck,
  CircleHelp,
  CircleX,
  Info,
  LoaderCircle,
  type LucideIcon,
} from "lucide-preact";
import type { ComponentChildren } from "preact";

import { isDrawable } from "../document/doc";
import { editDoc, doc } from "../document/history";
import { LONG_SECONDS, slow } from "../engine/client";
import type { Scene } from "../engine/operations";
import { messages } from "../shell/language";
import { type Analysis, analysis, isStale, isUndecided, searchLonger } from "./analysis";

const t = messages(
  {
    starting: "Starting the engine…",
    unreadable: "This level cannot be read",
    stalePicture: "The picture is from before this fault.",
    unfinished: "Nothing to check yet",
    needs: "Draw a start and an exit.",
    needsPointing: "Point at a cell to make it the start or the goal.",
    ok: ["Sound", "It can be finished, and no play can strand the player."],
    softlock: ["Softlock", "It can be finished, but a play can strand the player."],
    unsolvable: ["Unsolvable", "No play reaches the goal."],
    unmet: ["Not as expected", "It can be finished, but an expectation fails."],
    winnable: ["Winnable", "It can be finished. Softlocks are allowed, so none was looked for."],
    unknown: ["Unknown", "A limit came before an answer."],
    doubted: "Not all is checked",
    doubts: "The answer depends on what the files leave open:",
    assumed: (verdict: string) => `On those assumptions: ${verdict}.`,
    searching: "Searching…",
    canFinish: "It can be finished.",
    route: (steps: number, cost: number) =>
      `Best route: ${steps} ${steps === 1 ? "step" : "steps"}${cost === steps ? "" : `, cost ${cost}`}.`,
    noRouteYet: "The best route is not known yet.",
    answer: "The judge's answer",
    longer: (seconds: number) => `Search for ${seconds} s`,
    stop: "Stop",
    level: "Level",
    case: "Case",
  },
  {
    starting: "엔진을 시작하는 중…",
    unreadable: "이 레벨을 읽을 수 없습니다",
    stalePicture: "그림은 오류가 나기 전의 모습입니다.",
    unfinished: "아직 검사할 것이 없습니다",
    needs: "시작 칸과 출구를 그려 주세요.",
    needsPointing: "칸을 눌러 시작이나 목표로 정하세요.",
    ok: ["문제 없음", "클리어할 수 있고, 어떻게 움직여도 갇히지 않습니다."],
    softlock: ["소프트락", "클리어할 수 있지만, 잘못 움직이면 갇힙니다."],
    unsolvable: ["클리어 불가", "어떻게 움직여도 목표에 닿지 못합니다."],
    unmet: ["기대와 다름", "클리어할 수 있지만, 충족되지 않은 기대 조건이 있습니다."],
    winnable: ["클리어 가능", "소프트락은 허용되어 있어서 찾지 않았습니다."],
    unknown: ["알 수 없음", "답을 찾기 전에 한도에 이르렀습니다."],
    doubted: "검사가 끝나지 않았습니다",
    doubts: "파일에서 정해지지 않은 다음 내용에 따라 답이 달라집니다:",
    assumed: (verdict) => `위 가정대로라면: ${verdict}.`,
    searching: "탐색 중…",
    canFinish: "클리어는 할 수 있습니다.",
    route: (steps, cost) => `최적 경로: ${steps}걸음${cost === steps ? "" : `, 비용 ${cost}`}.`,
    noRouteYet: "최적 경로는 아직 모릅니다.",
    answer: "채점기의 정답",
    longer: (seconds) => `${seconds}초 동안 탐색`,
    stop: "중지",
    level: "레벨",
    case: "케이스",
  },
);

const icons = {
  good: CircleCheck,
  error: CircleX,
  fault: CircleAlert,
  unknown: CircleHelp,
  busy: LoaderCircle,
  plain: Info,
} satisfies Record<string, LucideIcon>;

const TONES = {
  ok: "good",
  winnable: "good",
  unsolvable: "error",
  softlock: "fault",
  unmet: "fault",
  unknown: "unknown",
} as const;

export function Banner(props: {
  tone: keyof typeof icons;
  title: string;
  children?: ComponentChildren;
}) {
  const Icon = icons[props.tone];
  return (
    <div class={`banner ${props.tone}`}>
      <Icon size={22} />
      <div>
        <h2>{props.title}</h2>
        {props.children}
      </div>
    </div>
  );
}

function RouteLine({ route }: Pick<Scene, "route">) {
  if (route?.status === "unknown") return <p>{t().noRouteYet}</p>;
  if (route?.status !== "found") return null;
  return <p>{t().route(route.steps!, Number(route.cost!.toFixed(2)))}</p>;
}

const MOST_DOUBTS = 3;

export function Doubted({ scene }: { scene: Scene }) {
  const assumed = scene.check?.assumed as Check["status"] | undefined;
  return (
    <Banner tone="unknown" title={t().doubted}>
      <p>{t().doubts}</p>
      {scene.doubts.slice(0, MOST_DOUBTS).map((doubt) => (
        <p key={doubt} class="message" lang="en">
          {doubt}
        </p>
      ))}
      {scene.doubts.length > MOST_DOUBTS && <p>+{scene.doubts.length - MOST_DOUBTS}</p>}
      {assumed && <p class="faint">{t().assumed(t()[assumed][1].slice(0, -1))}</p>}
    </Banner>
  );
}

function Outcome({ scene, fault, searching, doc: checked }: Analysis) {
  if (fault !== undefined || !scene) {
    return (
      <Banner tone="error" title={t().unreadable}>
        <p class="message" lang="en">
          {fault}
        </p>
        {scene && <p class="faint">{t().stalePicture}</p>}
      </Banner>
    );
  }
  if (typeof scene.output === "string") {
    return (
      <Banner tone="plain" title={t().answer}>
        <pre id="output" tabIndex={0}>
          {scene.output}
        </pre>
      </Banner>
    );
  }
  if (scene.invalid) {
    return (
      <Banner tone="plain" title={t().unfinished}>
        <p>{isDrawable(checked) ? t().needs : t().needsPointing}</p>
        <p class="faint" lang="en">
          ({scene.invalid})
        </p>
      </Banner>
    );
  }
  if (scene.doubts.length > 0) return <Doubted scene={scene} />;
  const status = scene.check?.status ?? "unknown";
  if (status === "unknown" && searching) return <Banner tone="busy" title={t().searching} />;
  const isWinnable = status === "unknown" && scene.check && scene.check.proved !== "nothing";
  return (
    <Banner tone={TONES[status]} title={t()[status][0]}>
      <p>
        {t()[status][1]} {isWinnable && t().canFinish}
      </p>
      <RouteLine route={scene.route} />
    </Banner>
  );
}

function LevelChoice({ names }: Pick<Scene, "names">) {
  const label = names[0] === "" ? t().case : t().level;
  const choose = (index: number) => editDoc({ ...doc.value, index });
  return (
    <label class="field">
      {label}
      <select
        value={doc.value.index ?? 0}
        onChange={(event) => choose(Number(event.currentTarget.value))}
      >
        {names.map((name, index) => (
          <option key={index} value={index}>
            {name || index + 1}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Verdict() {
  const now = analysis.value;
  const scene = now?.fault === undefined ? now?.scene : undefined;
  const longer = now && now.seconds >= LONG_SECONDS ? now.seconds * 6 : LONG_SECONDS;
  return (
    <section id="verdict" class="stack" aria-busy={isStale.value}>
      <div role="status">
        {now ? <Outcome {...now} /> : <Banner tone="busy" title={t().starting} />}
      </div>
      {scene && isUndecided(scene) && (
        <button
          type="button"
          onClick={() => (now?.searching ? slow.cancel() : void searchLonger(longer))}
        >
          {now?.searching ? t().stop : t().longer(longer)}
        </button>
      )}
      {scene && scene.names.length > 1 && <LevelChoice names={scene.names} />}
    </section>
  );
}
