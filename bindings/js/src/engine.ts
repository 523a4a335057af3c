// The WebAssembly module, called with JSON. native/operations.hpp lists what it does.

import { InputError, QueryError } from "./errors.js";
import createModule, { type Module } from "./module.js";
import type { Bounds, Cell, Move } from "./results.js";

/** The contents of files, by their paths. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

export interface LevelReply {
  id: number;
  name: string;
  warnings: string[];
  doubts: string[];
  bounds: Bounds;
}

export interface GameReply {
  walkers: Cell[];
  won: boolean;
  saved: string;
  held: Record<string, number>;
  moves: Required<Move>[];
}

interface Fault {
  kind: "input" | "query" | "memory" | "internal";
  message: string;
  file: string;
  line: number;
  column: number;
  missing?: string;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function bytesOf(content: unknown, path: string): Uint8Array {
  if (typeof content === "string") return encoder.encode(content);
  if (content instanceof Uint8Array) return content;
  throw new TypeError(`${path} must be a string or a Uint8Array`);
}

/** JSON would turn these into null, which means "as the rules have it". */
function refuseNonFinite(name: string, value: unknown): unknown {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new QueryError(`${name} must be a finite number`);
}

export class Engine {
  private constructor(private readonly module: Module) {}

  static async start(compiled: WebAssembly.Module): Promise<Engine> {
    const module = await new Promise<Module>((resolve, reject) => {
      createModule({
        instantiateWasm(imports, done) {
          WebAssembly.instantiate(compiled, imports).then(done, reject);
          return {};
        },
      }).then(resolve, reject);
    });
    return new Engine(module);
  }

  call<Reply>(operation: string, fields: object, files: Files = {}): Reply {
    const contents = Object.entries(files).map(([path, each]) => ({
      path,
      bytes: bytesOf(each, path),
    }));
    const list = contents.map(({ path, bytes }) => ({ path, size: bytes.length }));
    const request = JSON.stringify({ ...fields, operation, files: list }, refuseNonFinite);
    const parts = [encoder.encode(request), ...contents.map(({ bytes }) => bytes)];
    const reply = JSON.parse(this.exchange(parts)) as Reply & { fault?: Fault };
    const { fault } = reply;
    if (!fault) return reply;
    if (fault.kind === "input") throw new InputError(fault.message, fault);
    if (fault.kind === "query") throw new QueryError(fault.message);
    throw fault.kind === "memory" ? new RangeError(fault.message) : new Error(fault.message);
  }

  private exchange(parts: Uint8Array[]): string {
    const { module } = this;
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    const input = size < 2 ** 31 ? module._malloc(size) : 0;
    if (input === 0) throw new RangeError("out of memory");
    parts.reduce((at, part) => (module.HEAPU8.set(part, at), at + part.length), input);
    const reply = module._keyway_call(input, parts[0].length, size);
    module._free(input);
    return decoder.decode(module.HEAPU8.subarray(reply, reply + module._keyway_reply_size()));
  }
}
