// A Windows user who installs Beckon and works in a project.
import { readHistory } from "../../../lib/store/history_reader.ts";
import { until } from "../../support/sandbox.ts";
import { CHECKOUT, DENO } from "./windows.ts";

/** The user whose home is `C:\Users\<name>`, with `config` as their notify.json. */
export function user(machine, name, config, project = "C:\\shop") {
  const home = `C:\\Users\\${name}`;
  const APPDATA = `${home}\\AppData\\Roaming`;
  const LOCALAPPDATA = `${home}\\AppData\\Local`;
  const TEMP = `${LOCALAPPDATA}\\Temp`;
  // No Deno on PATH, and a cache of Deno's that is empty.
  const PATH = "C:\\windows\\system32;C:\\windows";
  const env = { USERPROFILE: home, APPDATA, LOCALAPPDATA, TEMP, TMP: TEMP, PATH, DENO_DIR: `${LOCALAPPDATA}\\deno` };
  const state = machine.path(`${LOCALAPPDATA}\\beckon`);
  const person = {
    home,
    env,
    read: (path) => Deno.readTextFileSync(machine.path(`${home}\\${path}`)),
    write(path, text) {
      const full = machine.path(`${home}\\${path}`);
      Deno.mkdirSync(full.slice(0, full.lastIndexOf("/")), { recursive: true });
      Deno.writeTextFileSync(full, text);
    },
    /** Runs a program that has to succeed, in the project. */
    must: (command, options = {}) => machine.must(command, { env, cwd: project, ...options }),
    /** Installs from the checkout. `deno compile` would download its runtime, so this is Deno and the bundle. */
    install: (...args) =>
      person.must([DENO, "run", "-A", `${CHECKOUT}\\install.ts`, ...args, "--yes", "--no-compile"], {
        env: { ...env, DENO_DIR: "C:\\tools" },
      }),
    /** Runs the `beckon` command that the install put in an agent's home. */
    beckon: (args, agentHome = ".codex") =>
      machine.cmd(`"${home}\\${agentHome}\\beckon\\beckon.cmd" ${args}`, { env, cwd: project }),
    /** The line that hooks.json has for an event. */
    codexLine: (event) => JSON.parse(person.read(".codex\\hooks.json")).hooks[event][0].hooks[0].commandWindows,
    /** Gives a payload to Codex's installed hook, through cmd.exe. */
    codex: (payload) => machine.cmd(person.codexLine(payload.hook_event_name), person.feeding(payload)),
    /** The options with which an agent runs a hook in the project. */
    feeding: (payload) => ({ env, cwd: project, input: JSON.stringify({ ...payload, cwd: project }) }),
    /** The history, oldest first. */
    history: () => [...readHistory(state)].reverse(),
    /** Waits for an entry of the history that has these fields. A timeout shows the whole history. */
    logged: (fields) =>
      until("", () => person.history().find((entry) => Object.keys(fields).every((key) => entry[key] === fields[key])))
        .catch(() => Promise.reject(new Error(`No ${Deno.inspect(fields)} in ${Deno.inspect(person.history())}`))),
  };
  Deno.mkdirSync(machine.path(project), { recursive: true });
  Deno.mkdirSync(machine.path(TEMP), { recursive: true });
  person.write("AppData\\Roaming\\beckon\\notify.json", JSON.stringify(config));
  return person;
}
