import react from "@vitejs/plugin-react";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, type Plugin } from "vite";

const SWAGGER_FILES = [
  "swagger-ui-bundle.js",
  "swagger-ui-bundle.js.LICENSE.txt",
  "swagger-ui.css",
  "LICENSE",
  "NOTICE",
];

/** The API's page at /docs loads these, so that it too works offline. */
function swaggerUi(): Plugin {
  const require = createRequire(import.meta.url);
  return {
    name: "swagger-ui",
    generateBundle() {
      for (const name of SWAGGER_FILES) {
        const source = readFileSync(require.resolve(`swagger-ui-dist/${name}`));
        this.emitFile({ type: "asset", fileName: `swagger/${name}`, source });
      }
    },
  };
}

export default defineConfig({
  plugins: [react(), swaggerUi()],
  build: {
    outDir: "../backend/lutsweep/static",
    emptyOutDir: true,
    // In kB before compression: about the 300 kB that the first page may load.
    chunkSizeWarningLimit: 950,
  },
});
