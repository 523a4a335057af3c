import type { Cell, Move } from "@keyway/results.js";
import { Lightbulb, RotateCcw, Undo2, Users } from "lucide-preact";

import { analysis } from "../answers/analysis";
import { Banner, Doubted } from "../answers/verdict";
import { LONG_SECONDS } from "../engine/client";
import { SpriteIcon } from "../map/sprite_icon";
import { grid, nameOf, replay } from "../map/view";
import { Button } from "../shell/button";
import { messages } from "../shell/language";
import { go, goBackTo, make, nextWalker } from "./controls";
import { askForHint, hint, judgePosition, position, prospects, walker } from "./session";

const t = messages(
  {
    won: "You won",
    open: "You can still win",
    lost: "You can no longer win",
    hopeless: "This level cannot be won",
    unknown: "Unknown",
    searching: "Searching…",
    moves: (count: number) => `${count} ${count === 1 ? "move" : "moves"} made.`,
    fatal: (move: number, isExact: boolean) =>
      isExact ? `Move ${move} made the level unwinnable.` : `It was lost by move ${move}.`,
    rewind: "Go back to before it",
    longer: "Search longer",
    hint: "Hint",
    noHint: "No way on was found.",
    back: "Take back",
    restart: "Restart",
    walker: "Next walker",
    held: "You hold",
    nothing: "Nothing",
    how: {
      step: (to: string) => `Step to ${to}`,
      link: (to: string) => `Take the link to ${to}`,
      jump: (to: string) => `Jump to ${to}`,
      lever: (to: string) => `Pull the lever at ${to}`,
      wait: (at: string) => `Wait at ${at}`,
    },
    directions: [
      "Up left",
      "Up",
      "Up right",
      "Left",
      "",
      "Right",
      "Down left",
      "Down",
      "Down right",
    ],
    keys: "Arrows or WASD step, and Q E Z C go diagonally. Space uses a link or a lever. U takes a move back, R restarts, H gives a hint, and N picks the next walker. Or tap a cell.",
  },
  {
    won: "클리어했습니다",
    open: "아직 클리어할 수 있습니다",
    lost: "이제 클리어할 수 없습니다",
    hopeless: "이 레벨은 클리어할 수 없습니다",
    unknown: "알 수 없음",
    searching: "탐색 중…",
    moves: (count) => `${count}번 움직였습니다.`,
    fatal: (move, isExact) =>
      isExact
        ? `${move}번째 이동 때문에 클리어할 수 없게 되었습니다.`
        : `늦어도 ${move}번째 이동에서 길이 막혔습니다.`,
    rewind: "그 전으로 돌아가기",
    longer: "더 오래 탐색",
    hint: "힌트",
    noHint: "나아갈 길을 찾지 못했습니다.",
    back: "무르기",
    restart: "처음부터",
    walker: "다음 캐릭터",
    held: "가진 것",
    nothing: "없음",
    how: {
      step: (to) => `${to} 칸으로 이동`,
      link: (to) => `${to} 칸으로 가는 연결 타기`,
      jump: (to) => `${to} 칸으로 점프`,
      lever: (to) => `${to} 칸의 레버 당기기`,
      wait: (at) => `${at} 칸에서 기다리기`,
    },
    directions: [
      "왼쪽 위",
      "위",
      "오른쪽 위",
      "왼쪽",
      "",
      "오른쪽",
      "왼쪽 아래",
      "아래",
      "오른쪽 아래",
    ],
    keys: "화살표나 WASD로 움직이고, Q E Z C로 대각선 이동을 합니다. Space는 연결이나 레버, U는 무르기, R은 처음부터, H는 힌트, N은 다음 캐릭터입니다. 칸을 눌러도 됩니다.",
  },
);

const describe = ({ how, to }: Required<Move>) => t().how[how](nameOf(to));

function Prospect() {
  const all = prospects.value;
  const [status, lost, lastOpen] = [
    all.at(-1),
    all.indexOf("impossible"),
    all.lastIndexOf("found"),
  ];
  const count = <p>{t().moves(all.length - 1)}</p>;
  if (position.value?.won)
    return (
      <Banner tone="good" title={t().won}>
        {count}
      </Banner>
    );
  const scene = analysis.value?.scene;
  if (scene?.doubts.length) return <Doubted scene={scene} />;
  if (lost === 0)
    return (
      <Banner tone="error" title={t().hopeless}>
        {count}
      </Banner>
    );
  if (lost > 0) {
    return (
      <Banner tone="error" title={t().lost}>
        <p>{t().fatal(lost, lastOpen === lost - 1)}</p>
        <button type="button" onClick={() => goBackTo(Math.max(lastOpen, 0))}>
          {t().rewind}
        </button>
      </Banner>
    );
  }
  if (status === "found")
    return (
      <Banner tone="plain" title={t().open}>
        {count}
      </Banner>
    );
  if (status === "searching")
    return (
      <Banner tone="busy" title={t().searching}>
        {count}
      </Banner>
    );
  return (
    <Banner tone="unknown" title={t().unknown}>
      <button type="button" onClick={() => void judgePosition(6 * LONG_SECONDS)}>
        {t().longer}
      </button>
    </Banner>
  );
}

function Pad({ moves, at }: { moves: Required<Move>[]; at: Cell }) {
  return (
    <div class="pad">
      {[..."↖↑↗←·→↙↓↘"].map((arrow, index) => {
        const [dx, dy] = [(index % 3) - 1, Math.floor(index / 3) - 1];
        const isOffered = moves.some(
          ({ to, how }) => how === "step" && to[0] === at[0] + dx && to[1] === at[1] + dy,
        );
        if (index % 2 === 0 && !isOffered) return <span key={index} />;
        return (
          <button
            key={index}
            type="button"
            aria-label={t().directions[index]}
            onClick={() => go([dx, dy])}
          >
            {arrow}
          </button>
        );
      })}
    </div>
  );
}

function Inventory() {
  const shown = grid.value!;
  replay.value?.seek(replay.value.steps);
  const held = shown.data.counters.flatMap(({ sprite, text }, index) =>
    shown.counters[index] > 0 ? [{ sprite, text: text.join(`${shown.counters[index]}`) }] : [],
  );
  return (
    <ul id="inventory" class="chips">
      {held.map(({ sprite, text }) => (
        <li key={text} lang="en">
          <SpriteIcon map={shown.data} sprites={[sprite]} />
          {text}
        </li>
      ))}
      {held.length === 0 && <li class="faint">{t().nothing}</li>}
    </ul>
  );
}

export function PlayPanel() {
  const now = position.value;
  if (!now) return null;
  const own = now.won ? [] : now.moves.filter((move) => move.walker === walker.value);
  return (
    <section id="play" class="stack">
      <div role="status" class="stack">
        <Prospect />
        {hint.value && (
          <p id="hint">
            <strong>{t().hint}:</strong> {hint.value.move ? describe(hint.value.move) : t().noHint}
          </p>
        )}
      </div>
      <div class="row controls">
        <Pad moves={own} at={now.walkers[walker.value]} />
        <div class="stack">
          <Button
            icon={Lightbulb}
            label={t().hint}
            disabled={now.won}
            onClick={() => void askForHint()}
          />
          <Button icon={Undo2} label={t().back} onClick={() => goBackTo(-1)} />
          <Button icon={RotateCcw} label={t().restart} onClick={() => goBackTo(0)} />
        </div>
      </div>
      {now.walkers.length > 1 && <Button icon={Users} label={t().walker} onClick={nextWalker} />}
      {own
        .filter(({ how }) => how !== "step")
        .map((move, index) => (
          <button key={index} type="button" onClick={() => make(move)}>
            {describe(move)}
          </button>
        ))}
      <h3>{t().held}</h3>
      <Inventory />
      <p class="faint">{t().keys}</p>
    </section>
  );
}
