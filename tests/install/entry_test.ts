// The installed entry and its launcher, in the surroundings that people really have.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { handlersIn } from "../../lib/agents/kit/hook_groups.ts";
import { readIfThere } from "../../lib/base/files.ts";
import { statePath } from "../../lib/base/state_names.ts";
import { prompt, ran, request, stop } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, until } from "../support/sandbox.ts";
import { filesUnder, finishTurn, install, installedHook, postingTo, SILENT, standIn } from "./installed.ts";

const SHELLS = ["/bin/sh", "/bin/bash", "/bin/zsh"].filter(existsSync);
const FILES = { claude: ".claude/settings.json", codex: ".codex/hooks.json" };
const handlersOf = (path) => handlersIn(readIfThere(path)).map(({ handler }) => handler);
const feeding = (payload, more = {}) => ({ input: JSON.stringify(payload), ...more });

Deno.test("an installed entry", async (t) => {
  await using server = receiver();
  await using box = sandbox({ ...postingTo(server), rate_limit: 0 });
  // As for most people, so that the launcher's own choice of a cache is what runs.
  delete box.env.DENO_DIR;
  await install(box, "claude", "codex", "reasonix");
  const beckon = (...args) => box.run([`${box.home}/.local/bin/beckon`, ...args]);
  const delivered = async (session) => {
    await until(`the alert of ${session}`, () => server.alerts().some((alert) => alert.session === session));
    await box.settled();
  };

  await t.step("is silent and stores nothing when another agent runs its command alone", async () => {
    const foreign = { sessionId: "s", timestamp: 1, cwd: box.project, prompt: "Deno.writeTextFileSync('ran', '')" };
    const env = { COPILOT_CLI: "1", PATH: `${box.env.PATH}:${dirname(Deno.execPath())}`, CLAUDE_PLUGIN_ROOT: ROOT };
    const [plugin] = handlersOf(`${ROOT}hooks/claude.json`);
    for (const { command, args } of [...handlersOf(`${box.home}/${FILES.claude}`).slice(0, 2), plugin]) {
      assert.equal(args, undefined);
      assert.deepEqual(await box.run(["/bin/bash", "-c", command], feeding(foreign, { env })), SILENT);
    }
    assert.deepEqual(readdirSync(box.state), ["homes.json"]);
    assert.deepEqual(Object.keys(filesUnder(box.home)).filter((path) => /deno_history|\/ran$/.test(path)), []);
  });

  await t.step("is the same in another home, where it is silent without Beckon", async () => {
    await using other = sandbox();
    for (const [agent, file] of Object.entries(FILES)) {
      other.write(file, readIfThere(`${box.home}/${file}`));
      for (const shell of SHELLS) {
        assert.deepEqual(await other.run([shell, "-c", installedHook(other, agent)[2]], feeding(stop("s"))), SILENT);
      }
    }
    assert.deepEqual(Object.keys(filesUnder(other.home)), Object.values(FILES));
    other.configure(postingTo(server));
    assert.match(await install(other, "claude", "codex"), /up to date[^]*up to date/);
    await finishTurn(other, "codex", "synced");
    await delivered("synced");
  });

  await t.step("delivers whatever Node's and Deno's variables and .npmrc say, and so do the commands", async () => {
    box.write("project/x.cjs", 'console.log("preloaded"); require("fs").writeFileSync("preloaded", "")');
    box.write(".npmrc", "@acme:registry=${UNSET}\n");
    const project = filesUnder(box.project);
    const disturbed = { ...box.env, NODE_CHANNEL_FD: "9", DENO_V8_FLAGS: "--no-such", DENO_COVERAGE_DIR: "coverage" };
    const plain = box.env;
    for (const [agent, preload] of [["claude", "./x.cjs"], ["codex", "a-package"], ["reasonix", "./x.cjs"]]) {
      box.env = { ...disturbed, NODE_OPTIONS: `--require ${preload}` };
      await finishTurn(box, agent, `disturbed-${agent}`);
      await delivered(`disturbed-${agent}`);
    }
    const { stdout } = await beckon("doctor");
    assert.match(stdout, /✓ Beckon \S+ in ~\/\.claude\/beckon starts/);
    assert.doesNotMatch(stdout, /preloaded|✗/);
    assert.deepEqual(filesUnder(box.project), project);
    box.env = plain;
  });

  await t.step("gives the programs that Beckon runs the user's own HOME", async () => {
    const lamp = standIn(box, "lamp", `echo "$HOME" > '${box.home}/lit'`);
    box.configure({ channels: { command: { run: [lamp], delay: 0 } } });
    await finishTurn(box, "claude", "lamp");
    assert.equal(await until("the lamp", () => readIfThere(`${box.home}/lit`)), `${box.home}\n`);
    await box.settled();
  });

  await t.step("skips a tool's hook only while nobody is waited for", async () => {
    const quiet = statePath(box.state, "quiet");
    box.configure(postingTo(server, 600));
    await beckon("clear", "--all");
    await until("the quiet file", () => existsSync(quiet));
    await box.run(installedHook(box, "codex", "PermissionRequest"), feeding(request("asks")));
    assert.ok(!existsSync(quiet));
    await box.run(installedHook(box, "codex", "PostToolUse"), feeding(ran("asks")));
    await until(
      "the cancel",
      () => box.history().some(({ type, session }) => type === "cancelled" && session === "asks"),
    );
    await box.run(
      installedHook(box, "codex", "SessionEnd"),
      feeding({ ...prompt("asks"), hook_event_name: "SessionEnd" }),
    );
    await box.settled();
    await until("the quiet file again", () => existsSync(quiet));
  });

  await t.step("starts no program for a skipped hook, and gives every other the agent's pid", async () => {
    const log = `${box.home}/started`;
    for (const agent of Object.keys(FILES)) {
      Deno.removeSync(`${box.home}/.${agent}/beckon/deno`);
      cpSync(
        standIn(box, "deno", `echo "$BECKON_AGENT_PID" >> '${log}'; echo noise; exit 2`),
        `${box.home}/.${agent}/beckon/deno`,
      );
    }
    for (const shell of SHELLS) {
      const skipped = [];
      for (const [agent, file] of Object.entries(FILES)) {
        for (const { command } of handlersOf(`${box.home}/${file}`)) {
          box.write(log, "");
          // An outer agent's hook may have left its own.
          assert.deepEqual(await box.run([shell, "-c", command], { env: { BECKON_AGENT_PID: "1" } }), SILENT);
          if (readIfThere(log) === "") skipped.push(`${agent} ${/--event=(.*?);/.exec(command)[1]}`);
          else assert.equal(readIfThere(log), `${Deno.pid}\n`);
        }
      }
      assert.deepEqual(skipped.sort(), [
        "claude PostToolUse",
        "claude PostToolUseFailure",
        "claude PreToolUse --matched",
        "codex PostToolUse",
        "codex PreToolUse",
      ]);
    }
  });

  await t.step("does not skip a tool's hook once the worker that allowed it has been killed", async () => {
    const { child, finish } = box.spawn(["true"]);
    await finish();
    for (const shell of SHELLS) {
      for (const [worker, isStarted] of [[Deno.pid, false], [child.pid, true]]) {
        box.write(statePath(box.state, "quiet"), `${worker}\n`);
        const log = box.write("started", "");
        assert.deepEqual(await box.run([shell, "-c", installedHook(box, "codex", "PostToolUse")[2]]), SILENT);
        assert.equal(readIfThere(log) !== "", isStarted);
      }
    }
  });
});

Deno.test("an entry's text never changes, because Codex's trust is tied to it", async () => {
  await using box = sandbox();
  await install(box, "codex");
  const line = (words) => `set -- "$HOME"/.codex/beckon/codex.sh ${words}; [ -r "$1" ] && . "$1"; exit 0`;
  const found = handlersIn(readIfThere(`${box.home}/${FILES.codex}`)).map(({ event, matcher, handler }) => {
    assert.equal(handler.command, line(`--event=${event}${matcher ? " --matched" : ""}`));
    return [event, matcher, handler.timeout, handler.async && "async"].filter(Boolean).join(" ");
  });
  assert.deepEqual(found, [
    ...["UserPromptSubmit", "PermissionRequest", "Stop", "SubagentStart", "SubagentStop"].map((event) => `${event} 10`),
    ...["PreCompact 10", "Interrupt 3", "SessionEnd 3", "PreToolUse request_user_input 10", "PreToolUse 10 async"],
    ...["PostToolUse request_user_input_async|send_message_to_user_async 10", "PostToolUse 10 async"],
    ...["SessionStart 10 async", "PostCompact 10 async"],
  ]);
});
