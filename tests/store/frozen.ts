// The home that Beckon 0.1.0 left behind, which every later release must open whole.
import { readdirSync, statSync } from "node:fs";
import { hash } from "../../lib/base/hash.ts";
import { ROOT } from "../support/sandbox.ts";

/** The frozen home, and its state folder. */
export const FROZEN_HOME = `${ROOT}tests/fixtures/stored/1`;
export const FROZEN_STATE = `${FROZEN_HOME}/.local/state/beckon`;

/** The paths of the files under a folder. */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => statSync(`${folder}/${path}`).isFile()).sort();

export const readJson = (path) => JSON.parse(Deno.readTextFileSync(path));

/**
 * Copies the frozen home into a sandbox as if its worker had been killed `age` milliseconds ago. Its channels lead to
 * `server`, and its agents are this process, so that they still run.
 */
export function restoreFrozen(box, { server = undefined, age = 0 } = {}) {
  const shift = Math.floor(Date.now() - age - readJson(`${FROZEN_STATE}/state.json`).at);
  const moved = (text) =>
    text
      .replaceAll("/home/user", box.home)
      .replace(`tasks/${hash("/home/user/project")}`, `tasks/${hash(box.project)}`)
      .replaceAll("http://127.0.0.1:8080", server?.url ?? "http://127.0.0.1:9")
      .replace(/\b179889\d{7}\b/g, (time) => String(Number(time) + shift))
      .replace(/(?<="pid":"?|^links\/)4242\b/g, String(Deno.pid));
  for (const path of filesIn(FROZEN_HOME)) {
    box.write(moved(path), moved(Deno.readTextFileSync(`${FROZEN_HOME}/${path}`)));
  }
}
