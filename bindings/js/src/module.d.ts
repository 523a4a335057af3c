// What Emscripten's loader gives for native/api.cpp.

export interface Module {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _keyway_call(input: number, jsonSize: number, size: number): number;
  _keyway_reply_size(): number;
}

export default function createModule(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): object;
}): Promise<Module>;
