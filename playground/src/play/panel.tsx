import type { Cell } from "@keyway/results.js";
import { Lightbulb, RotateCcw, Undo2, Users } from "lucide-preact";

import { analysis } from "../answers/analysis";
import { preview } from "../answers/repairs";
import { Banner, Doubted } from "../answers/verdict";
import { sameCell } from "../draw/links";
import { changeRule } from "../draw/paint";
import { LONG_SECONDS } from "../engine/client";
import type { LegalMove } from "../engine/operations";
import { SpriteIcon } from "../map/sprite_icon";
import { grid, nameOf, replay } from "../map/view";
import { Button } from "../shell/button";
import { messages } from "../shell/language";
import { mode } from "../shell/layout";
import { notice } from "../shell/notices";
import {
  chooseMove,
  go,
  headingOf,
  moveName,
  moveNames,
  moveTowards,
  nextWalker,
} from "./controls";
import {
  askForHint,
  chosenMove,
  goBackTo,
  hasGoal,
  hint,
  judgePosition,
  makeMove,
  movesIn,
  offsetOf,
  type Playing,
  position,
  takeBack,
} from "./session";

const t = messages(
  {
    won: "You won",
    open: "You can still win",
    lost: "You can no longer win",
    hopeless: "This level cannot be won",
    free: "There is no goal: this problem counts what can be reached",
    keep: "Keep as the recorded play",
    kept: "The rules now expect this play to win.",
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
    directions: "Up left,Up,Up right,Left,Stay,Right,Down left,Down,Down right".split(","),
    keys: "Arrows or WASD step, and Q E Z C go diagonally. Space uses a link or a lever, or jumps. A digit picks a named move. U takes a move back, R restarts, H gives a hint, and N picks the next walker. Or tap a cell.",
  },
  {
    won: "클리어했습니다",
    open: "아직 클리어할 수 있습니다",
    lost: "이제 클리어할 수 없습니다",
    hopeless: "이 레벨은 클리어할 수 없습니다",
    free: "목표가 없습니다. 닿을 수 있는 것을 세는 문제입니다",
    keep: "기록된 플레이로 보관",
    kept: "이제 이 플레이로 클리어되는지도 검사합니다.",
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
    directions: "왼쪽 위,위,오른쪽 위,왼쪽,제자리,오른쪽,왼쪽 아래,아래,오른쪽 아래".split(","),
    keys: "화살표나 WASD로 움직이고, Q E Z C로 대각선 이동을 합니다. Space는 연결, 레버, 점프, 숫자는 이름 있는 동작, U는 무르기, R은 처음부터, H는 힌트, N은 다음 캐릭터입니다. 칸을 눌러도 됩니다.",
  },
);

const ARROWS = [..."↖↑↗←·→↙↓↘"];
const padIndex = ([dx, dy]: Cell) => 3 * dy + dx + 4;

const describe = (move: LegalMove) =>
  move.how === "own"
    ? `${nameOf(move.to)} (${moveName(move)})`
    : t().how[move.how](nameOf(move.to));

/** Plain steps are written as letters. */
function keepPlay({ made }: Playing): void {
  const letters = made.map(({ how, by, walker }) =>
    how === "step" && walker === 0 ? " u l r d "[padIndex(by)] : " ",
  );
  const choices = made.map((move) => ({
    name: moveName(move),
    by: move.by,
    walker: move.walker || undefined,
  }));
  mode.value = "draw";
  changeRule(["expect", "play"], letters.includes(" ") ? choices : letters.join(""));
  notice(t().kept);
}

function Prospect({ now }: { now: Playing }) {
  const { prospects, won } = now;
  const [lost, lastOpen] = [prospects.indexOf("impossible"), prospects.lastIndexOf("found")];
  const scene = analysis.value?.scene;
  const say = (
    tone: Parameters<typeof Banner>[0]["tone"],
    title: string,
    line?: string,
    label?: string,
    onClick?: () => void,
  ) => (
    <Banner tone={tone} title={title}>
      <p>{line ?? t().moves(now.made.length)}</p>
      {label && (
        <button type="button" onClick={onClick}>
          {label}
        </button>
      )}
    </Banner>
  );
  if (!hasGoal.value) return say("plain", t().free);
  if (won && (preview.value || scene?.output !== undefined)) return say("good", t().won);
  if (won) return say("good", t().won, undefined, t().keep, () => keepPlay(now));
  if (scene?.doubts.length) return <Doubted scene={scene} />;
  if (lost === 0) return say("error", t().hopeless);
  const rewind = () => goBackTo(Math.max(lastOpen, 0));
  if (lost > 0)
    return say("error", t().lost, t().fatal(lost, lastOpen === lost - 1), t().rewind, rewind);
  if (prospects.at(-1) === "found") return say("plain", t().open);
  if (prospects.at(-1) === "searching") return say("busy", t().searching);
  return say(
    "unknown",
    t().unknown,
    undefined,
    t().longer,
    () => void judgePosition(6 * LONG_SECONDS),
  );
}

/** `hinted` is the index of the button to mark. */
function Pad({ moves, hinted }: { moves: Playing["made"]; hinted?: number }) {
  return (
    <div class="pad">
      {ARROWS.map((arrow, index) => {
        const way: Cell = [(index % 3) - 1, Math.floor(index / 3) - 1];
        const move = moveTowards(moves, way);
        if (index % 2 === 0 && !move) return <span key={index} />;
        return (
          <button
            key={index}
            type="button"
            class={index === hinted ? "primary" : ""}
            aria-label={t().directions[index]}
            onClick={() => go(way)}
          >
            {arrow}
            {move?.how === "own" && <small>{moveName(move)}</small>}
          </button>
        );
      })}
    </div>
  );
}

function Inventory() {
  const shown = grid.value!;
  replay.value?.seek(replay.value.steps);
  const held = shown.data.counters.flatMap(({ sprite, text, isAlwaysShown }, index) =>
    isAlwaysShown || shown.counters[index] > 0
      ? [{ sprite, text: text.join(`${shown.counters[index]}`) }]
      : [],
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

/** The controls come first, so that nothing that changes its height can move them. */
export function PlayPanel() {
  const now = position.value;
  if (!now) return null;
  const moves = movesIn(now);
  const next = hint.value?.moves?.[0];
  const way = next && headingOf(offsetOf(next, now));
  const onPad = way && moveTowards(moves, way);
  const isOnPad = onPad && sameCell(onPad.to, next.to) && moveName(onPad) === moveName(next);
  return (
    <section id="play" class="stack">
      <div class="row controls">
        <Pad moves={moves} hinted={isOnPad ? padIndex(way) : undefined} />
        <div class="stack">
          <Button
            icon={Lightbulb}
            label={t().hint}
            disabled={now.won || !hasGoal.value}
            onClick={() => void askForHint()}
          />
          <Button icon={Undo2} label={t().back} onClick={takeBack} />
          <Button icon={RotateCcw} label={t().restart} onClick={() => goBackTo(0)} />
        </div>
      </div>
      <div id="moves" class="row">
        {moveNames.value.map((name, index) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            aria-pressed={chosenMove.value === name}
            disabled={!moves.some((move) => moveName(move) === name)}
            onClick={() => chooseMove(name)}
          >
            {index < 9 && <kbd>{index + 1}</kbd>}
            {name}
          </button>
        ))}
        {now.walkers.length > 1 && <Button icon={Users} label={t().walker} onClick={nextWalker} />}
      </div>
      <div role="status" class="stack">
        {hint.value && (
          <p id="hint">
            <strong>{t().hint}:</strong>{" "}
            {way
              ? `${ARROWS[padIndex(way)]} ${t().directions[padIndex(way)]}. ${describe(next)}`
              : t()[hint.value.isSearching ? "searching" : "noHint"]}
          </p>
        )}
        <Prospect now={now} />
      </div>
      {moves
        .filter(({ how }) => how !== "step" && how !== "own")
        .map((move, index) => (
          <button
            key={index}
            type="button"
            onClick={() =>
              makeMove((all) => all.find((each) => JSON.stringify(each) === JSON.stringify(move)))
            }
          >
            {describe(move)}
          </button>
        ))}
      <h3>{t().held}</h3>
      <Inventory />
      <p class="faint">{t().keys}</p>
    </section>
  );
}
