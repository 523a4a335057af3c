// Reads a rules file, and changes one value in it without disturbing its comments or layout.

import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import * as v from "valibot";

import type { Cell } from "@keyway/results.js";

export type Value = string | number | boolean | readonly Value[] | Table;
export interface Table {
  readonly [key: string]: Value | undefined;
}

/** The keys that the page edits. This shape holds only once the engine has accepted the file. */
export interface Rules {
  start?: Cell | string;
  to?: Cell | string;
  collect?: string;
  diagonals?: string;
  letters?: boolean;
  items?: Record<string, { spent?: boolean | "undecided"; held?: number; max?: number }>;
  flags?: Record<string, { on?: boolean }>;
  legend?: Table[];
  link?: { from: Cell | string; to: Cell | string; both?: boolean; forced?: boolean }[];
  jump?: { by: string | Cell[]; item?: string }[];
  expect?: { required?: (Cell | string)[]; softlocks?: string };
}

type Path = readonly (string | number)[];

const tableList = v.optional(v.array(v.looseObject({})));
/** Enough of that shape for the page not to trip on a file that is half typed. */
const outline = v.looseObject({ legend: tableList, link: tableList, jump: tableList });

/** Undefined if the text is not TOML, or not in the form of a rules file. */
export function readRules(text: string): Rules | undefined {
  try {
    const rules = getStaticTOMLValue(parseTOML(text));
    return v.is(outline, rules) ? rules : undefined;
  } catch {
    return undefined;
  }
}

const isList = (value: Value | undefined): value is readonly Value[] => Array.isArray(value);
const spellKey = (key: string | number) => (/^[\w-]+$/.test(`${key}`) ? key : JSON.stringify(key));

export function spellPairs(table: Table): string[] {
  return Object.entries(table).flatMap(([key, value]) =>
    value === undefined ? [] : `${spellKey(key)} = ${spell(value)}`,
  );
}

export function spell(value: Value): string {
  if (isList(value)) return `[${value.map(spell).join(", ")}]`;
  return typeof value === "object" ? `{ ${spellPairs(value).join(", ")} }` : JSON.stringify(value);
}

function withValue(old: Value | undefined, path: Path, value?: Value): Value | undefined {
  if (path.length === 0) return value;
  const [key, ...rest] = path;
  if (typeof key === "string") {
    const table = typeof old === "object" && !isList(old) ? old : {};
    return { ...table, [key]: withValue(table[key], rest, value) };
  }
  const list = isList(old) ? old : [];
  const entry = withValue(list[key], rest, value);
  return entry === undefined ? list.toSpliced(key, 1) : list.toSpliced(key, 1, entry);
}

const startsWith = (path: Path, prefix: Path) => prefix.every((key, at) => key === path[at]);
const keysOf = (pair: AST.TOMLKeyValue) =>
  pair.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));
const splice = (text: string, [from, to]: readonly number[], insert: string) =>
  text.slice(0, from) + insert + text.slice(to);
const endOfLine = (text: string, at: number) => at + /^[^\r\n]*/.exec(text.slice(at))![0].length;

function removeLines(text: string, { type, range }: AST.TOMLTable | AST.TOMLKeyValue): string {
  const before = text.slice(0, range[0]).replace(/[ \t]*$/, "");
  const after = text.slice(endOfLine(text, range[1])).replace(/^\r?\n/, "");
  if (after.trim() === "") return before.replace(/(\r?\n)\s*$/, "$1");
  return before + (type === "TOMLTable" || before === "" ? after.replace(/^\s*\n/, "") : after);
}

/**
 * Sets the value at a path such as `["items", "red", "spent"]`, or removes it if there is no value.
 * A table at the index past the last, as in `["legend", 3]`, is appended. The text must be TOML.
 */
export function setRule(text: string, path: Path, value?: Value): string {
  const { body } = parseTOML(text).body[0];
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const tables = body.filter((node) => node.type === "TOMLTable");
  const topPairs = body.filter((node) => node.type === "TOMLKeyValue");
  const pairs = [{ resolvedKey: [], body: topPairs }, ...tables].flatMap((table) =>
    table.body.map((node) => ({ node, at: [...table.resolvedKey, ...keysOf(node)] })),
  );

  const holder = pairs.find(({ at }) => startsWith(path, at));
  if (holder) {
    const old = getStaticTOMLValue(holder.node.value) as Value;
    const changed = withValue(old, path.slice(holder.at.length), value);
    const isEmptied = changed === undefined || spell(changed) === spell({});
    if (isEmptied) return removeLines(text, holder.node);
    return splice(text, holder.node.value.range, spell(changed));
  }

  if (value === undefined) {
    // From the end, so that the ranges of those before still hold.
    const inner = tables.filter((table) => startsWith(table.resolvedKey, path));
    return inner.reduceRight(removeLines, text);
  }

  const addAfter = (node: AST.TOMLNode, line: string) => {
    const at = endOfLine(text, node.range[1]);
    return splice(text, [at, at], newline + line);
  };
  const append = (...lines: string[]) =>
    [...(text.trim() === "" ? [] : [text.trimEnd(), ""]), ...lines, ""].join(newline);
  const pairFrom = (depth: number) =>
    spellPairs(withValue({}, path.slice(depth), value) as Table)[0];
  const [section, entry] = path;

  // A table that dotted keys began can only be added to by dotted keys.
  const dotted = pairs.findLast(({ node, at }) => {
    const depth = at.length - node.key.keys.length;
    return depth < path.length - 1 && startsWith(at, path.slice(0, depth + 1));
  });
  if (dotted) {
    const keys = path.slice(dotted.at.length - dotted.node.key.keys.length);
    return addAfter(dotted.node, `${keys.map(spellKey).join(".")} = ${spell(value)}`);
  }
  const [table] = tables
    .filter(({ resolvedKey }) => resolvedKey.length < path.length && startsWith(path, resolvedKey))
    .sort((a, b) => b.resolvedKey.length - a.resolvedKey.length);
  if (table) return addAfter(table, pairFrom(table.resolvedKey.length));
  if (typeof entry === "number") return append(`[[${section}]]`, ...spellPairs(value as Table));
  if (entry !== undefined) return append(`[${section}]`, pairFrom(1));
  const last = topPairs.at(-1);
  if (last) return addAfter(last, pairFrom(0));
  return pairFrom(0) + newline + (text.trim() === "" ? "" : newline + text);
}

export const appendRule = (text: string, rule: Table) =>
  setRule(text, ["legend", readRules(text)?.legend?.length ?? 0], rule);

/** Puts a rule before all others, so that it wins. */
export function prependRule(text: string, rule: Table): string {
  const first = parseTOML(text).body[0].body.find(
    (node) => node.type === "TOMLTable" && node.resolvedKey[0] === "legend",
  );
  if (first) return splice(text, [first.range[0], first.range[0]], `${appendRule("", rule)}\n`);
  const inline = readRules(text)?.legend;
  return inline ? setRule(text, ["legend"], [rule, ...inline]) : appendRule(text, rule);
}

/** The keys and values in some lines of TOML. None if they are not TOML. */
export const readTable = (lines: string) => (readRules(lines) ?? {}) as Table;

/** The keys of a table that pass a test. */
export const only = (table: Table, test: (key: string) => boolean): Table =>
  Object.fromEntries(Object.entries(table).filter(([key]) => test(key)));

/** Whether letters are keys and doors is kept as it is, though a first rule changes its default. */
export function keepingLetters(text: string): string {
  const { legend = [], letters } = readRules(text) ?? {};
  return legend.length === 0 && letters === undefined ? setRule(text, ["letters"], true) : text;
}
