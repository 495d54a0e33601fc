// Bundles each src/<name>/main.ts to <name>.js beside a copy of static/. Two are exceptions.
// The worker holds the page bundle as text, to hand to the debugger without waiting for a read, and
// the sandbox's API goes into the host's jar.
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const outdir = "target/extension";
const options = { bundle: true, minify: true, target: "chrome125" };
const page = await build({ ...options, entryPoints: ["src/page/main.ts"], write: false });
const entryPoints = readdirSync("src")
  .map((name) => ({ in: `src/${name}/main.ts`, out: name }))
  .filter((entry) => !["page", "sandbox"].includes(entry.out) && existsSync(entry.in));

rmSync(outdir, { recursive: true, force: true });
cpSync("static", outdir, { recursive: true });
await build({
  ...options,
  entryPoints,
  outdir,
  define: { PAGE_BUNDLE: JSON.stringify(page.outputFiles[0].text) },
});

await build({
  ...options,
  target: "es2022",
  entryPoints: ["src/sandbox/main.ts"],
  outfile: "target/host/opencli/host/script/api.js",
});
