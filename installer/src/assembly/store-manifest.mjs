// A store signs the extension with a key of its own, and refuses a manifest that names one.
import { readFileSync, writeFileSync } from "node:fs";

const manifest = JSON.parse(readFileSync("../extension/target/extension/manifest.json", "utf8"));
delete manifest.key;
writeFileSync("target/store-manifest.json", JSON.stringify(manifest, null, 2));
