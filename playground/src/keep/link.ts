// A whole document in a URL's fragment, which is never sent to the host. docs/playground.md has
// the format. A link that one release makes opens in every later one.

import * as v from "valibot";

import type { Doc } from "../document/doc";

const VERSION = 1;
/** Firefox takes addresses of up to 2^20 characters. */
export const MOST_CHARACTERS = 1_000_000;
export const MOST_INFLATED_BYTES = 16 << 20;

export class LinkError extends Error {
  constructor(readonly fault: "damaged" | "oversized" | "newer") {
    super(fault);
  }
}

const version1 = v.object({
  main: v.string(),
  format: v.string(),
  index: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  rules: v.string(),
  rulesFile: v.optional(v.string()),
  files: v.array(
    v.union([
      v.object({ path: v.string(), text: v.string() }),
      v.object({ path: v.string(), bytes: v.string() }),
    ]),
  ),
});

const toCharacters = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
const toBytes = (text: string) => Uint8Array.from(text, (each) => each.charCodeAt(0));

/** Whether a fragment, without its `#`, is meant as a link to a level. */
export function isLink(fragment: string): boolean {
  return /^v\d/.test(fragment);
}

export async function encodeLink({
  files,
  main,
  format,
  index,
  rules,
  rulesFile,
}: Doc): Promise<string> {
  const size = Object.values(files).reduce((sum, file) => sum + file.length, 0);
  if (size > MOST_INFLATED_BYTES) throw new LinkError("oversized");
  const content: v.InferInput<typeof version1> = {
    ...{ main, format, index, rules, rulesFile },
    files: Object.entries(files).map(([path, file]) =>
      typeof file === "string" ? { path, text: file } : { path, bytes: toCharacters(file) },
    ),
  };
  const json = new Blob([JSON.stringify(content)]);
  const deflated = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = btoa(toCharacters(new Uint8Array(await deflated.arrayBuffer())));
  const link = `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (json.size > MOST_INFLATED_BYTES || link.length > MOST_CHARACTERS) {
    throw new LinkError("oversized");
  }
  return link;
}

/** Stops at the limit, since a few kilobytes can inflate to gigabytes. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  // A decompressor inflates each piece whole, by up to 1,032 times.
  const piece = 4096;
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) =>
      offset < bytes.length
        ? stream.enqueue(bytes.slice(offset, (offset += piece)))
        : stream.close(),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_INFLATED_BYTES) {
      await reader.cancel();
      throw new LinkError("oversized");
    }
    parts.push(next.value);
  }
  return new Blob(parts).text();
}

async function decodeVersion1(data: string): Promise<Doc> {
  const json = await inflate(toBytes(atob(data.replaceAll("-", "+").replaceAll("_", "/"))));
  const { files, ...rest } = v.parse(version1, JSON.parse(json));
  if (!files.some(({ path }) => path === rest.main)) throw new LinkError("damaged");
  const entries = files.map(
    (file) => [file.path, "text" in file ? file.text : toBytes(file.bytes)] as const,
  );
  return { ...rest, files: Object.fromEntries(entries) };
}

/** Throws `LinkError`. */
export async function decodeLink(fragment: string): Promise<Doc> {
  if (fragment.length > MOST_CHARACTERS) throw new LinkError("oversized");
  // Chat and mail leave a sentence's punctuation on the end of a link.
  const [, version, data] = /^v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) throw new LinkError("newer");
  if (version !== "1") throw new LinkError("damaged");
  try {
    return await decodeVersion1(data);
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}
