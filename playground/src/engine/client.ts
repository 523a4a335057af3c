// The engine, in two workers. One takes only calls that end soon, so the picture always follows the
// pen. The other takes long searches, and is ended to cancel one: a static host gives a page no
// shared memory through which to ask.

import { compile } from "@keyway/compile.js";
import { type Remote, wrap } from "comlink";

import type { Operations } from "./operations";
import type { Outcome, WorkerApi } from "./worker";

/** For a search on the quick worker, and for the first try on the other. */
export const QUICK_SECONDS = 0.04;
export const LONG_SECONDS = 5;

/** The engine ran, and refused what it was given. */
export class EngineFault extends Error {
  /** The path of a file that the level needs. */
  missing?: string;
}

export class Cancelled extends Error {}

const compiled = compile();

class EngineWorker {
  private running?: { worker: Worker; remote: Remote<WorkerApi> };
  private readonly waiting = new Set<(reason: Error) => void>();

  async call<Name extends keyof Operations>(
    name: Name,
    ...values: Parameters<Operations[Name]>
  ): Promise<ReturnType<Operations[Name]>> {
    const { remote } = (this.running ??= this.start());
    let abandon!: (reason: Error) => void;
    const abandoned = new Promise<never>((_, reject) => this.waiting.add((abandon = reject)));
    try {
      const reply = compiled.then<Outcome>((module) => remote.call(module, name, values));
      const outcome = await Promise.race([reply, abandoned]);
      if ("fault" in outcome) throw Object.assign(new EngineFault(), outcome.fault);
      return outcome.value as ReturnType<Operations[Name]>;
    } finally {
      this.waiting.delete(abandon);
    }
  }

  /** Calls under way throw `reason`. */
  cancel(reason: Error = new Cancelled()): void {
    if (this.waiting.size === 0) return;
    this.running?.worker.terminate();
    this.running = undefined;
    for (const abandon of this.waiting) abandon(reason);
    this.waiting.clear();
  }

  private start() {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.cancel(new Error("the engine could not be started"));
    return { worker, remote: wrap<WorkerApi>(worker) };
  }
}

export const quick = new EngineWorker();
export const slow = new EngineWorker();

export const messageOf = (thrown: unknown) =>
  thrown instanceof Error ? thrown.message : String(thrown);
