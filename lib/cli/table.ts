import { AGENTS } from "../agents/registry.ts";
import type { Command } from "./kit/command.ts";

/** One option. Its key in the table is its long name. */
export interface Option {
  help: string;
  /** The name of its value. Without one it is a flag. FILE and DIR complete as paths. */
  value?: string;
  choices?: readonly string[];
  short?: string;
}

/** One command, from which its parsing, its help and the shell completions follow. */
export type CommandSpec =
  & {
    summary: string;
    /** More for its own `--help`. */
    details?: string;
    /** Its arguments, as the help shows them. One in [ ] may be left out, and one that ends in "..." repeats. */
    args?: string[];
    /** Its last argument may be typed as several words. */
    endsInText?: boolean;
    /** What its first argument can be. */
    choices?: readonly string[];
    /** The choices are only for the completions, and the command checks the word itself. */
    takesOtherWords?: boolean;
    options?: Record<string, Option>;
    /** Left out of the list of commands, and of the completions. */
    hidden?: boolean;
  }
  & (
    | { load: () => Promise<Command> }
    /** It reads its own arguments, forgives any mistake in them, and exits by itself. */
    | { runUnparsed: (args: string[]) => Promise<unknown> }
  );

/** The shells that `completions` writes for. */
export const SHELLS = ["bash", "zsh", "fish", "powershell"] as const;

const AGENT_IDS = AGENTS.map(({ id }) => id);
const AGENT_FLAGS = AGENTS.flatMap(({ name, installFlags = {} }) =>
  Object.entries(installFlags).map(([flag, help]) => [flag, { help: `${name}: ${help}` }])
);
const json = { help: "Print JSON" };
const yes = { help: "Ask nothing", short: "y" };
const scope = {
  value: "SCOPE",
  choices: ["user", "project", "local"],
  help: "Whose settings, where the agent has several",
};
const settings = { value: "FILE", help: "Edit this file of the agent's" };
const dryRun = { help: "Show what would change, and change nothing" };

/** The options of every command, before or after its name. */
export const GLOBAL_OPTIONS: Record<string, Option> = {
  config: { value: "FILE", help: "Use this configuration file" },
  home: { value: "DIR", help: "Use DIR/notify.json and DIR/state" },
  "config-dir": { value: "DIR", help: "Keep the configuration in this folder" },
  "state-dir": { value: "DIR", help: "Keep the state and the history in this folder" },
  debug: { help: "Show the locations in use, and the stack of an error" },
  version: { short: "V", help: "Print the version" },
  help: { short: "h", help: "Print help" },
};

/** The commands, in the order of the help. The specifiers are literal, so that the bundler and the compiler see them. */
export const COMMANDS: Record<string, CommandSpec> = {
  install: {
    summary: "Add Beckon's hooks to coding agents",
    details: "With no agent, offers those that it finds. Only Beckon's own entries are changed.",
    args: ["[AGENT]..."],
    choices: AGENT_IDS,
    options: {
      yes,
      "dry-run": dryRun,
      "no-compile": { help: "Place Deno and the bundle, not one executable" },
      disabled: { help: "Leave the agent switched off until beckon on" },
      scope,
      settings,
      ...Object.fromEntries(AGENT_FLAGS),
    },
    load: async () => (await import("./commands/install.ts")).install,
  },
  uninstall: {
    summary: "Remove exactly what install added",
    details: "With no agent, offers those that have Beckon's hooks.",
    args: ["[AGENT]..."],
    choices: AGENT_IDS,
    options: {
      yes,
      "dry-run": dryRun,
      scope,
      settings,
      purge: { help: "With the last agent, also remove the configuration and state" },
    },
    load: async () => (await import("./commands/uninstall.ts")).uninstall,
  },
  setup: {
    summary: "Add your phone or a team chat, and choose what alerts you",
    details: "Each channel is saved as soon as it is complete. Comments and other settings in the file are kept.",
    load: async () => (await import("./commands/setup.ts")).setup,
  },
  import: {
    summary: "Take over the settings of another notifier",
    details: "With no FILE, looks in the usual places. The original is never changed, nor is a setting of your own.",
    args: ["[FILE]"],
    options: { "dry-run": dryRun, json },
    load: async () => (await import("./commands/import.ts")).importSettings,
  },
  config: {
    summary: "Print, edit, locate, check or reset the configuration",
    details: "With no argument, prints the settings in force, with secrets masked. edit opens the file in your " +
      "editor. check exits 1 on a problem. reset keeps a backup.",
    args: ["[edit|path|check|reset]"],
    choices: ["edit", "path", "check", "reset"],
    options: { json },
    load: async () => (await import("./commands/config.ts")).config,
  },
  test: {
    summary: "Send a test message now, and print each channel's answer",
    details: "Exits 1 if any channel failed.",
    args: ["[CHANNEL]"],
    options: { json },
    load: async () => (await import("./commands/test_channels.ts")).test,
  },
  status: {
    summary: "Show who is waiting, the switches and the channels",
    options: { short: { help: "One line for a status bar; nothing if nobody waits" }, json },
    load: async () => (await import("./commands/status.ts")).status,
  },
  go: {
    summary: "Bring a waiting session to the front",
    details: "With no id, takes the most urgent wait, or the next after the one in front, " +
      "so one hotkey walks through them.",
    args: ["[ID]"],
    load: async () => (await import("./commands/go.ts")).go,
  },
  why: {
    summary: "Explain what became of the last alert, channel by channel",
    details: "With a project or an agent, explains its last alert. " +
      "ID is an alert's id as beckon status shows it, or the start of one.",
    args: ["[ID|PROJECT|AGENT]"],
    options: { json },
    load: async () => (await import("./commands/why.ts")).why,
  },
  log: {
    summary: "Show recent alerts and deliveries",
    options: {
      lines: { value: "N", short: "n", help: "How many entries (default 20)" },
      follow: { short: "f", help: "Keep printing new entries" },
      json: { help: "Print one JSON object a line" },
    },
    load: async () => (await import("./commands/log.ts")).log,
  },
  doctor: {
    summary: "Check everything between the agents and you, and name the fixes",
    details: "Sends nothing. Exits 1 on a fault.",
    options: { json },
    load: async () => (await import("./commands/doctor.ts")).doctor,
  },
  on: {
    summary: "Switch alerts on, for all agents or for one",
    details: "A name that beckon notify --agent was given counts as an agent too.",
    args: ["[AGENT]"],
    choices: AGENT_IDS,
    takesOtherWords: true,
    load: async () => (await import("./commands/switches.ts")).on,
  },
  off: {
    summary: "Switch alerts off at once, and void what is queued",
    details: "A name that beckon notify --agent was given counts as an agent too.",
    args: ["[AGENT]"],
    choices: AGENT_IDS,
    takesOtherWords: true,
    load: async () => (await import("./commands/switches.ts")).off,
  },
  mute: {
    summary: "Stay quiet for a while",
    details: "DURATION is like 45s, 30m, 2h or 1h30m, and TIME like 15:00 or 3pm. " +
      "Afterwards, one digest names whoever still waits.",
    args: ["DURATION|until TIME|off"],
    endsInText: true,
    load: async () => (await import("./commands/switches.ts")).mute,
  },
  notify: {
    summary: "Raise an alert from a script",
    args: ["done|waiting|failed", "TEXT"],
    endsInText: true,
    choices: ["done", "waiting", "failed"],
    options: {
      agent: { value: "NAME", help: "The name in the title" },
      session: { value: "ID", help: "The session, for clear --session" },
    },
    load: async () => (await import("./commands/notify.ts")).notify,
  },
  task: {
    summary: "Mark that a full task began in this project",
    details: 'With "completion": "task", only a marked turn is announced as done, and TITLE is its summary.',
    args: ["TITLE"],
    endsInText: true,
    load: async () => (await import("./commands/task.ts")).task,
  },
  clear: {
    summary: "Cancel pending alerts",
    details: "ID is an alert's id as beckon status shows it. " +
      "With a hook's payload on standard input, cancels that session's alerts. Always exits 0.",
    args: ["[ID]"],
    options: { session: { value: "ID", help: "Only this session's" }, all: { help: "Those of every session" } },
    runUnparsed: async (args) => (await import("./commands/clear.ts")).clear(args),
  },
  completions: {
    summary: "Print the completion script of a shell",
    args: [SHELLS.join("|")],
    choices: SHELLS,
    load: async () => (await import("./completions.ts")).completions,
  },
  hook: {
    summary: "Take one event from an agent (agents run this)",
    details: "Reads the payload from standard input, or from JSON. Prints nothing, and always exits 0.",
    args: ["AGENT", "[JSON]"],
    choices: AGENT_IDS,
    options: {
      encoded: { value: "DATA", help: "The agent and the locations, as base64url of JSON" },
      sidecar: { help: "Run as an agent's sidecar" },
    },
    runUnparsed: async (args) => (await import("../hook/hook.ts")).hook(args),
  },
  worker: {
    summary: "Deliver until no turn runs and nothing is due (hooks start this)",
    runUnparsed: async (args) => (await import("./commands/worker.ts")).worker(args),
  },
  native: {
    summary: "Make one Windows call, read as JSON from standard input",
    hidden: true,
    load: async () => (await import("./commands/native.ts")).native,
  },
};

/** The commands that the help and the completions offer. */
export const LISTED_COMMANDS = Object.entries(COMMANDS).filter(([, { hidden }]) => !hidden);
