// Serves with pages that reload as they are edited. Jobs are bundled once: restart after changing them.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle } from "./bundle";

const folder = `${(process.env.ROWCALL_DEV_DIR ??= ".next-dev")}-jobs`;
await bundle(folder);
process.argv.splice(2, 0, "serve");
await import(pathToFileURL(resolve(folder, "cli.js")).href);
