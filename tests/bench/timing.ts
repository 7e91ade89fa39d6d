// Times commands beside an empty Deno process, interleaved so that the machine's moods hit all alike.

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds from starting a command to its exit, as an agent that pipes it a payload would see them. */
export async function timeOnce(box, command, input = "") {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  const start = performance.now();
  const { code, stderr } = await box.spawn(command).finish(bytes);
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}: ${stderr}`);
  return performance.now() - start;
}

/** The command of E, the empty Deno process. */
export const empty = (
  box,
  flags = ["run", "-A", "--no-config", "--no-lock"],
) => [Deno.execPath(), ...flags, box.write("empty.js", "")];

/** Runs each `{name, target, measure}` in turn with E, many times, and prints the medians. Returns E. */
export async function compare(box, title, cases, rounds) {
  const command = empty(box);
  const samples = cases.map(() => []);
  const empties = [];
  // The first two rounds warm the caches.
  for (let round = -2; round < rounds; round++) {
    for (const [index, { measure }] of cases.entries()) {
      // A process that follows a pause starts slower than one that follows a process, so each gets the same run-up.
      await timeOnce(box, command);
      const [e, ms] = [await timeOnce(box, command), await measure(round + 2)];
      if (round >= 0) [empties, samples[index]].forEach((list, which) => list.push(which ? ms : e));
    }
  }
  const e = median(empties);
  heading(`${title} (median of ${rounds}; E = ${e.toFixed(1)} ms)`);
  cases.forEach(({ name, target }, index) => ratioRow(name, median(samples[index]), e, target));
  return e;
}

export const heading = (text) => console.log(`\n${text}`);

export function row(name, figure, target = undefined, met = undefined) {
  const verdict = target === undefined ? "" : `  ${met ? "within" : "MISSES"} ${target}`;
  console.log(`  ${name.padEnd(40)}${figure.padStart(20)}${verdict}`);
}

export function ratioRow(name, ms, e, target) {
  row(name, `${ms.toFixed(1)} ms ${(ms / e).toFixed(2).padStart(6)} E`, target && `${target} E`, ms / e <= target);
}
