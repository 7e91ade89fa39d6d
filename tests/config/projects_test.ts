import assert from "node:assert/strict";
import { userHome } from "../../lib/base/env.ts";
import { projectFolders } from "../../lib/base/project_folders.ts";
import { isIgnored, takesProject } from "../../lib/model/projects.ts";
import { stop } from "../support/payloads.ts";
import { receiver, sandbox } from "../support/sandbox.ts";
import { load, namesOf, problemsOf } from "./support.ts";

const slack = { webhook: "http://127.0.0.1:8/a" };

function taken(projects, folders) {
  const { channels: [it], problems } = load({ channels: { slack: { ...slack, projects } } });
  assert.deepEqual(problems, []);
  return folders.filter((folder) => takesProject(it, folder ? [folder.replace("~", userHome())] : []));
}

Deno.test("a channel takes the folders that its patterns name, and an exclusion wins in any order", () => {
  const inside = ["~/clients", "~/clients/a", "~/clients/a/.hidden/b", "~/clients/scratchpad"];
  const outside = ["~/clients/scratch", "~/clients/scratch/b", "~/clients-old", "~/hobby", ""];
  for (const projects of [["~/clients/**", "!~/clients/scratch"], ["!~/clients/scratch/", "~\\clients\\"]]) {
    assert.deepEqual(taken(projects, [...inside, ...outside]), inside);
  }
  assert.deepEqual(taken("!~/hobby", ["~/hobby/a", "~/work", ""]), ["~/work", ""]);
  assert.deepEqual(taken(["/srv/*/api-?", "**/shop (v2)"], ["/srv/a/api-1", "/srv/a/b/api-1", "/srv/a/api-12"]), [
    "/srv/a/api-1",
  ]);
  assert.deepEqual(taken("**/shop (v2)", ["/a/shop (v2)/b", "/a/workshop (v2)"]), ["/a/shop (v2)/b"]);
  assert.deepEqual(taken(["~", "C:\\Café"], ["~/a", "C:\\Cafe\u0301\\a", "D:\\a"]), ["~/a", "C:\\Cafe\u0301\\a"]);
  assert.deepEqual(taken("/", ["/a", ""]), ["/a"]);
});

Deno.test("a bad or misspelt projects switches that channel off, and never widens it", () => {
  const patterns = ["clients", "!scratch", "$HOME/a", "!~/{a,b}", "!~/a, !~/b", "~/a/../b", "!", 5, false, {}, null];
  const entries = [...patterns.map((bad) => ({ projects: ["~/a", bad] })), { projects: [] }, { projects: [""] }]
    .concat({ projects: "${UNSET}" }, { project: "~/a" }, { ignore: "~/a" }, { projects: "~/a", exclude: "~/a/b" });
  for (const entry of entries) {
    const config = load({ channels: { speech: {}, slack: { ...slack, ...entry } } });
    assert.deepEqual(namesOf(config), ["speech"], JSON.stringify(entry));
    assert.match(problemsOf(config), /^channel: The channel "slack" is not used/m);
  }
});

Deno.test("ignore silences its folders but for its exceptions, and a bad one keeps alerts on this machine", () => {
  const config = load({ ignore: ["/tmp", "!/tmp/keep"] });
  assert.deepEqual([["/tmp/a"], ["/tmp/keep/a"], ["/srv"], []].map((it) => isIgnored(config, it)), [
    true,
    false,
    false,
    false,
  ]);
  for (const mistake of [{ ignore: ["scratch"] }, { ignore: "${UNSET}" }, { ignored: ["/tmp"] }]) {
    const broken = load({ ...mistake, channels: { speech: {}, slack } });
    assert.deepEqual(namesOf(broken), ["speech"]);
    assert.match(problemsOf(broken), /^channel: ignore must be/m);
  }
  for (const ignore of [[], false, ""]) assert.deepEqual(namesOf(load({ ignore, channels: { slack } })), ["slack"]);
});

Deno.test("a worktree counts as its repository, and a link as the folder behind it, in the real worker", async () => {
  await using server = receiver();
  await using box = sandbox();
  const git = async (...args) => assert.equal((await box.run(["git", ...args], { cwd: box.home })).code, 0);
  await git("init", "-q", "disk/shop");
  await git("-C", "disk/shop", "-c", "user.name=a", "-c", "user.email=a@b", "commit", "-qm", "a", "--allow-empty");
  await git("-C", "disk/shop", "worktree", "add", "-q", `${box.home}/trees/fix`);
  Deno.symlinkSync(`${box.home}/disk`, `${box.home}/clients`);
  box.write("trees/fix/vendor/file", "");
  assert.ok(projectFolders(`${box.home}/trees/fix/vendor`).includes(`${box.home}/disk/shop/vendor`));

  const team = { type: "webhook", url: `${server.url}/team`, projects: ["~/clients/**"] };
  box.configure({ ignore: "~/clients/shop/vendor", channels: { team, webhook: { url: `${server.url}/own` } } });
  for (const folder of ["trees/fix", "trees/fix/vendor", "project"]) {
    await box.hook("codex", { ...stop(folder), cwd: `${box.home}/${folder}` });
  }
  await box.settled();
  assert.deepEqual(server.requests.map(({ url, json }) => `${url.pathname} ${json.session}`).sort(), [
    "/own project",
    "/own trees/fix",
    "/team trees/fix",
  ]);
});
