import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the built folder works under any path of any static host.
  base: "./",
  build: { license: { fileName: "NOTICES.txt" } },
  resolve: { tsconfigPaths: true },
  worker: { format: "es" },
  // The drawing code, the engine and the examples are outside this folder.
  server: { fs: { allow: [".."] } },
});
