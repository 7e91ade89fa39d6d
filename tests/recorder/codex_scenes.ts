// What the model and the person do in each of Codex's traces. `config` is extra TOML. The person's pauses are chosen
// against the tiers of the replay, which are at 1 s, 15 s and 5 min.
import { shell } from "../real/rig/codex.ts";
import { ROOT, sleep } from "../support/sandbox.ts";

const DIALOG = "Yes, proceed";
const WHY = "Allow writing the marker file?";
const say = (text, pause = 0) => ({ say: text, after: () => sleep(pause) });
const call = (name, input, namespace = undefined) => ({ calls: [{ name, input, namespace }] });
const code = (source) => call("exec", source);
const escalated = (cmd, more = {}) =>
  `tools.exec_command(${
    JSON.stringify({ cmd, sandbox_permissions: "require_escalated", justification: WHY, ...more })
  })`;
const options = ["Postgres", "SQLite"].map((label) => ({ label, description: label }));
const question = call("request_user_input", {
  questions: [{ id: "db", header: "Database", question: "Which database should I use?", options }],
});
const asyncQuestion = (title, options = undefined) =>
  call("request_user_input_async", { questions: [{ title, options }] });

const headless = (steps, ...flags) => ({ play: (run) => run.headless(run.script(...steps), ...flags) });

/** Gives a scene the person's actions in one window. Each comes after a pause, in milliseconds. */
const acting = (run, window) => ({
  ...run,
  window,
  submit: (pause, text) => run.person(pause, `submits ${text}`, () => window.submit(text)),
  prompt: (pause, ...steps) => run.person(pause, "submits a prompt", () => window.submit(run.script(...steps))),
  async press(pause, did, key, shown = "") {
    await window.waitFor(shown);
    await run.person(pause, did, () => window.press(key));
  },
  close: (pause) => run.person(pause, "closes the window", () => window.server.command("kill-pane", "-t", window.id)),
});

/** A scene in a window that runs its own hooks. The person leaves with /exit, unless `stays`. */
const inWindow = (play, { config = "", stays = false } = {}) => ({
  config,
  async play(run) {
    const scene = acting(run, await run.tui());
    await play(scene);
    if (stays) return;
    await scene.submit(2000, "/exit");
    await scene.fired("SessionEnd");
  },
});

const approved = (...steps) =>
  inWindow(async ({ prompt, press, fired }) => {
    await prompt(0, ...steps);
    await press(2000, "approves", "y", DIALOG);
    await fired("Stop");
  });

const reviewed = (command, reply) =>
  inWindow(async ({ prompt, fired }) => {
    await prompt(0, shell(command, WHY), say(reply));
    await fired("Stop");
  }, { config: 'approvals_reviewer = "auto_review"' });

/** The person reads the error, and goes away with the window open. */
const failing = (step, shown) =>
  inWindow(async ({ prompt, window }) => {
    await prompt(0, step);
    await window.waitFor(shown);
  }, { stays: true });

function usageLimit() {
  const resets_at = Math.round(Date.now() / 1000) + 5400;
  const headers = {
    "x-codex-primary-used-percent": "100",
    "x-codex-primary-window-minutes": "300",
    "x-codex-primary-reset-at": String(resets_at),
  };
  return Response.json({ error: { type: "usage_limit_reached", plan_type: "plus", resets_at } }, {
    status: 429,
    headers,
  });
}

const droppedStream = () =>
  new Response('data: {"type":"response.created","response":{"id":"r"}}\n\n', {
    headers: { "content-type": "text/event-stream" },
  });

export const SCENES = {
  "exec-api-error": headless([{ status: 500, message: "Scripted failure" }]),
  "exec-approval": {
    config: 'approval_policy = "on-request"',
    ...headless([shell("touch marker", WHY), say("Could not write it.")]),
  },
  "exec-basic": headless([shell("echo hello"), shell("exit 3"), say("All done.\n\nSecond paragraph.")]),
  "exec-sigint": {
    async play({ box, program, script, fired, person }) {
      const flags = ["--skip-git-repo-check", "--dangerously-bypass-hook-trust"];
      const { child, finish } = box.spawn([program, "exec", ...flags, script(say("Too late.", 6000))]);
      const finished = finish();
      await fired("UserPromptSubmit");
      await person(2500, "presses Ctrl-C", () => child.kill("SIGINT"));
      await finished;
    },
  },
  "exec-variants": {
    async play({ headless, script }) {
      await headless(script({ say: "No phase.", phase: null }));
      await headless(script({ say: "Only commentary.", phase: "commentary" }), "resume", "--last");
      await headless(script(say("Done.")), "--ephemeral", "-c", 'approval_policy="never"');
    },
  },
  "tui-api-error": failing({ status: 400, message: "No such model" }, "No such model"),
  "tui-rate-limit": failing({ status: 429, message: "Slow down" }, "429"),
  "tui-usage-limit": failing({ respond: usageLimit }, "usage limit"),
  "tui-dropped-stream": failing({ respond: droppedStream }, "stream disconnected"),
  "tui-review": inWindow(async ({ submit, script, window }) => {
    await submit(0, `/review ${script(say("The change looks sound.", 1500))}`);
    await window.waitFor("The change looks sound.");
  }, { stays: true }),
  "tui-approval-approve": approved(shell("sleep 4; touch marker", WHY), say("Marker written.")),
  "tui-approval-deny": inWindow(async ({ prompt, press, fired }) => {
    await prompt(0, shell("touch marker", WHY));
    await press(2000, "denies", "Escape", DIALOG);
    await prompt(3000, say("Okay."));
    await fired("Stop");
  }),
  "tui-approval-long-command": approved(shell("sleep 20; touch marker", WHY), say("Started it in the background.")),
  "tui-approval-long-command-polled": approved(
    code(`const { session_id } = await ${escalated("sleep 5; touch marker", { yield_time_ms: 1000 })};
text(await tools.write_stdin({ session_id, chars: "", yield_time_ms: 9000 }))`),
    say("Marker written."),
  ),
  "tui-approval-parallel": inWindow(async ({ prompt, press, fired }) => {
    const calls = [escalated("touch one"), escalated("touch two"), 'tools.exec_command({ cmd: "sleep 1; echo safe" })'];
    await prompt(0, code(`text(await Promise.all([${calls}]))`), shell("echo next"), say("Both ran."));
    await press(20_000, "approves the first", "y", DIALOG);
    await press(2000, "approves the second", "y", DIALOG);
    await fired("Stop");
  }),
  "tui-auto-review-allow": reviewed("touch marker", "Marker written."),
  "tui-auto-review-deny": reviewed("touch forbidden", "The reviewer refused."),
  "tui-daemon": {
    async play(run) {
      const first = acting(run, await run.sharedTui());
      const second = acting(run, await run.sharedTui());
      await first.prompt(0, say("First answer."));
      await run.fired("Stop");
      await second.prompt(2000, say("Second answer."));
      await run.fired("Stop", 2);
      await second.submit(2000, "/rename My thread");
      await second.submit(1000, "/exit");
      await first.prompt(1000, say("Finished after the window closed.", 6000));
      await first.close(1000);
      await run.fired("SessionEnd", 2);
    },
  },
  "tui-daemon-window-closed-at-approval": {
    async play(run) {
      const { prompt, window, close } = acting(run, await run.sharedTui());
      await prompt(0, shell("touch marker", WHY));
      await window.waitFor(DIALOG);
      await close(1000);
      // Longer than the server takes to end a session that has no window.
      await sleep(75_000);
    },
  },
  "tui-goal": inWindow(async ({ submit, script, fired }) => {
    await submit(0, `/goal ${script(say("Step one.", 500), say("Step two.", 500), say("Too late.", 8000))}`);
    await fired("Stop", 2);
  }),
  "tui-interrupt-compact-error": inWindow(async ({ prompt, submit, press, fired, window }) => {
    await prompt(0, say("Too late.", 8000));
    await fired("UserPromptSubmit");
    await press(1000, "interrupts", "Escape");
    await prompt(1500, say("Quick answer."));
    await fired("Stop");
    await submit(1500, "/compact");
    await fired("PostCompact");
    await prompt(1500, { status: 400, message: "Scripted failure" });
    await window.waitFor("Scripted failure");
    // The composer shows the "!" apart from the command.
    await window.type("!");
    await submit(2500, "echo local");
    await submit(1500, "/clear");
    await prompt(3000, say("Fresh answer."));
    await fired("Stop", 2);
  }),
  "tui-mcp": inWindow(async ({ prompt, press, fired }) => {
    const use = (tool, target) => code(`text(await tools.mcp__demo__${tool}(${JSON.stringify({ target })}))`);
    const uses = [use("lookup", "a"), use("broken", "a"), use("deploy", "staging"), use("deploy", "prod"), use("ask")];
    await prompt(3000, ...uses, say("Tools used."));
    await press(2000, "approves", "Enter", "staging");
    await fired("PermissionRequest", 2);
    await press(2000, "cancels", "Escape");
    await press(3000, "answers the server's own prompt", "Enter", "Shall I go on?");
    await fired("Stop");
  }, {
    config:
      `mcp_servers.demo = { command = "${Deno.execPath()}", args = ["run", "--no-config", "${ROOT}tests/recorder/mcp_server.ts"] }`,
  }),
  "tui-question-async-turn-ends": inWindow(async ({ prompt, fired }) => {
    const ask = asyncQuestion("Which database should I use?", ["Postgres", "SQLite"]);
    await prompt(0, ask, shell("echo still working"), say("I will wait for your choice.", 1500));
    await fired("Stop");
    await prompt(2500, say("Using SQLite."));
    await fired("Stop", 2);
  }),
  // An invalid question, a blocking one that Default mode refuses, a message, and a question that is skipped.
  "tui-question-edge-cases": inWindow(async ({ prompt, press, fired }) => {
    const message = call("send_message_to_user_async", { message: "The staging database is down." });
    const last = say("Finished without an answer.", 6000);
    await prompt(0, asyncQuestion(" ", []), question, message, asyncQuestion("Retry later?"), last);
    await press(2000, "opens the question", "S-Left", "Retry later?");
    await press(500, "skips the question", "C-]");
    await fired("Stop");
  }),
  "tui-question-sync-plan-mode": inWindow(async ({ prompt, submit, press, window }) => {
    await submit(0, "/plan");
    await window.waitFor("Model changed");
    await prompt(0, question, say("<proposed_plan>\n# Add a cache\n\n1. Write it\n</proposed_plan>"));
    await press(2500, "answers", "Enter", "Which database should I use?");
    await press(2000, "puts the plan aside", "Escape", "Implement this plan?");
  }),
  "tui-question-sync-unanswered": inWindow(async ({ prompt, fired }) => {
    await prompt(0, question, say("No answer; assuming Postgres."));
    await fired("Stop");
  }, { config: "features.default_mode_request_user_input = true", stays: true }),
  "tui-queued-and-steered-input": inWindow(async ({ prompt, press, fired, script, window }) => {
    await prompt(0, code('text(await tools.exec_command({ cmd: "sleep 8", yield_time_ms: 5000 }))'));
    await fired("PreToolUse");
    await window.type(script(say("Queued one done.")));
    await press(500, "queues a prompt", "Tab");
    await prompt(300, say("Steered."));
    await fired("Stop", 2);
  }),
  "tui-subagent": inWindow(async ({ prompt, press, fired, script }) => {
    const slowly = { ...shell("echo child"), after: () => sleep(2500) };
    const message = script(slowly, shell("touch marker", WHY), say("Child finished."));
    const spawn = call("spawn_agent", { task_name: "worker", message, fork_turns: "none" }, "collaboration");
    await prompt(0, spawn, say("I started a worker."));
    await press(2000, "approves", "y", DIALOG);
    await fired("SubagentStop");
  }),
};
