import assert from "node:assert/strict";
import { approvalContent, questionContent } from "../../lib/agents/kit/content.ts";
import { summariseReply } from "../../lib/summary/reply.ts";

const check = (rows) => assert.deepEqual(Object.keys(rows).map(summariseReply), Object.values(rows));

Deno.test("an opener gives way to the result", () => {
  for (const opener of ["Great!", "Done.", "Here is what changed:", "总结：", "---", "## Summary", "완료했습니다."]) {
    assert.equal(summariseReply(`${opener}\n\nFixed the rounding.\n\nIt took a while.`), "Fixed the rounding.");
  }
  check({
    "Perfect! All 9 tests pass.": "All 9 tests pass.",
    "All set — the hook now runs first.": "The hook now runs first.",
    "I read the logs.\n\nThe disk is not mounted.": "The disk is not mounted.",
    "Done.": "Done.",
  });
});

Deno.test("a bold sentence is the result, not a heading", () =>
  check({ "**All 9 tests pass.**\n\nThe linter has two old warnings.": "All 9 tests pass." }));

Deno.test("a closing question comes before the result, unless it asks for nothing", () =>
  check({
    "Done.\n\n- Fixed the tax\n- Two more have the bug\n\nShould I fix those too?": "Should I fix those too?",
    "Which do you prefer?\n\n1. A column\n2. A table": "Which do you prefer?",
    "Tests pass. Want me to push? It starts a deploy.": "Tests pass. Want me to push?",
    "Fixed the tax.\n\nIs there anything else you need?": "Fixed the tax.",
    "Fixed the tax.\n\n```sh\nOverwrite it?\n```": "Fixed the tax.",
  }));

Deno.test("the closing question of a very long reply is found, and the end of its code is not taken for one", () => {
  const middle = "More words.\n".repeat(20_000);
  assert.equal(summariseReply(`Fixed it.\n${middle}Should I push?`), "Should I push?");
  assert.equal(summariseReply(`Fixed the tax.\n${middle}\`\`\`\n${middle}Should I push?\n\`\`\``), "Fixed the tax.");
});

Deno.test("a closing question at the end of a long line is found, and redacted in the light of the whole line", () => {
  for (const count of [100, 1000, 10_000]) {
    const line = `Fixed it. ${"More `words` here. ".repeat(count)}`;
    for (const end of ["", "\n"]) assert.equal(summariseReply(`${line}Should I push?${end}`), "Should I push?");
    assert.equal(summariseReply(`${"改了很多内容。".repeat(2 * count)}需要我推送吗？`), "需要我推送吗？");
  }
  const filler = "More words. ".repeat(100);
  assert.equal(
    summariseReply(`${filler}I made a password. ${filler}Should I keep \`orchardpass\`?`),
    "Should I keep [redacted]?",
  );
});

Deno.test("the result takes along its list, the rest of its sentence, and a reservation", () =>
  check({
    "Fixed two bugs:\n- empty input\n- tabs": "Fixed two bugs: empty input; tabs",
    "<think>\nThe user wants it fixed.\n</think>\nFixed the bug in the\nparser.": "Fixed the bug in the parser.",
    "Added the index.\n\nHowever, two tests still fail.": "Added the index. However, two tests still fail.",
  }));

Deno.test("Markdown becomes plain words, and code keeps its own marks", () =>
  check({
    "**Fixed** `tax.ts`, see [invoice.ts](/home/dev/ledger/invoice.ts:42)": "Fixed tax.ts, see invoice.ts",
    "- Fixed *every* case in [the `api` docs](https://example.com/a_(b))": "Fixed every case in the api docs",
    "Fixed `**/*.ts`, __init__.py and 2 * 3 * 4": "Fixed **/*.ts, __init__.py and 2 * 3 * 4",
  }));

Deno.test("only a tool that presents a plan is called a plan", () => {
  const tool = "mcp__planetscale__execute_write_query";
  assert.deepEqual(approvalContent(tool, { description: "An argument" }), {
    tool,
    subject: undefined,
    summary: undefined,
  });
  assert.deepEqual(["ExitPlanMode", "exit_plan_mode"].map((name) => approvalContent(name).subject), ["plan", "plan"]);
});

Deno.test("an approval gives its justification, and never its command", () => {
  assert.equal(
    approvalContent("Bash", { command: "ls", justification: "Needs the network" }).summary,
    "Needs the network",
  );
  assert.equal(approvalContent("Bash", { command: "ls", description: "ls" }).summary, undefined);
});

Deno.test("an approval of a change has its files' names, from a path or a patch, and nothing of their contents", () => {
  assert.deepEqual(approvalContent("Write", { file_path: "C:\\shop\\tax.ts", content: "rate" }).files, ["tax.ts"]);
  const command = "*** Begin Patch\n*** Update File: src/tax.ts\n+rate\n*** Add File: /srv/b.md\n*** End Patch";
  assert.deepEqual(approvalContent("apply_patch", { command }), {
    tool: "apply_patch",
    subject: "file",
    summary: undefined,
    files: ["tax.ts", "b.md"],
  });
});

Deno.test("the options of a question about a credential are redacted", () => {
  const questions = [{ question: "Which password should I set?", options: ["Vb7tQm2x", { label: "Generate one" }] }];
  assert.deepEqual(questionContent({ questions }).options, ["[redacted]", "Generate one"]);
});
