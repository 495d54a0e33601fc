// Bundles each src/<name>/main.ts to <name>.js beside a copy of static/.
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const outdir = "target/extension";
const entryPoints = readdirSync("src")
  .map((name) => ({ in: `src/${name}/main.ts`, out: name }))
  .filter((entry) => existsSync(entry.in));

rmSync(outdir, { recursive: true, force: true });
cpSync("static", outdir, { recursive: true });
await build({ entryPoints, outdir, bundle: true, minify: true, target: "chrome125" });
