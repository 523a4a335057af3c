// The WebAssembly module, called with JSON. native/api.cpp lists what it does.

import createModule, { type Module } from "./module.js";

/** The contents of files, by their paths. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

/** Where an array is in the module's memory, until the next call. */
export type Span = [address: number, length: number];

interface Fault {
  fault?: "input" | "query" | "memory" | "internal";
  message: string;
}

/** A bad file or saved state. The message reads `file:line:column: cause`, less what is not known. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly file: string = "";
  /** From 1; 0 if not known. */
  readonly line: number = 0;
  readonly column: number = 0;
  /** The path of the file that is missing, if that is the fault. */
  readonly missing: string | undefined;
}

/** The query does not fit the level, or one of its values makes no sense. */
export class QueryError extends Error {
  override readonly name = "QueryError";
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

  call<Reply>(operation: string, fields: object, contents?: Files): Reply {
    const parts = contents && Object.entries(contents).map(([path, each]) => bytesOf(each, path));
    const files =
      parts && Object.keys(contents).map((path, index) => ({ path, size: parts[index].length }));
    const request = JSON.stringify({ operation, files, ...fields });
    // A replacer is slow, so it runs only if some value may have become null.
    if (request.includes("null")) JSON.stringify(fields, refuseNonFinite);
    const reply = JSON.parse(this.exchange(request, parts)) as Reply & Fault;
    if (!reply.fault) return reply;
    const { fault, message, ...place } = reply;
    if (fault === "input") throw Object.assign(new InputError(message), place);
    throw new { query: QueryError, memory: RangeError, internal: Error }[fault](message);
  }

  /** A copy of an array that the last reply points to. */
  array<T>(
    type: { new (bytes: ArrayBuffer): T; BYTES_PER_ELEMENT: number },
    [at, length]: Span,
  ): T {
    return new type(this.module.HEAPU8.slice(at, at + length * type.BYTES_PER_ELEMENT).buffer);
  }

  /** The same for an array of cells, which would take several times as long as JSON. */
  cells([at, length]: Span): [number, number][] {
    const numbers = new Int32Array(this.module.HEAPU8.buffer, at, 2 * length);
    const cells: [number, number][] = [];
    for (let i = 0; i < numbers.length; i += 2) cells.push([numbers[i], numbers[i + 1]]);
    return cells;
  }

  private exchange(request: string, parts: Uint8Array[] = []): string {
    const { module } = this;
    // A unit of a string takes three bytes at most.
    const room = parts.reduce((sum, part) => sum + part.length, 3 * request.length);
    const input = room < 2 ** 31 ? module._malloc(room) : 0;
    if (input === 0) throw new RangeError("out of memory");
    const { written } = encoder.encodeInto(request, module.HEAPU8.subarray(input, input + room));
    const end = parts.reduce(
      (at, part) => (module.HEAPU8.set(part, at), at + part.length),
      input + written,
    );
    const reply = module._keyway_call(input, written, end - input);
    module._free(input);
    return decoder.decode(module.HEAPU8.subarray(reply, reply + module._keyway_reply_size()));
  }
}
