// Reads and scores the model-labelled sets in tests/fixtures/text. Run it to see every miss.
import { cut } from "../../lib/base/text.ts";
import { redact } from "../../lib/summary/redact.ts";
import { summariseReply } from "../../lib/summary/reply.ts";
import { summarise, SUMMARY_LENGTH } from "../../lib/summary/summarise.ts";

const read = (set, name) =>
  Deno.readTextFileSync(new URL(`../fixtures/text/${set}/${name}.txt`, import.meta.url)).trim().split("\n")
    .map((sample) => sample.replaceAll("⏎", "\n"));
const everyOutput = (text) => [redact(text), summarise(text) ?? "", summariseReply(text) ?? ""];
const LABEL = /⟦([^⟧|]*)(?:\|([^⟧]*))?⟧/;
const unlabelled = (sample) => sample.replace(LABEL, "$1");

function score(samples, outputOf, isMiss) {
  const misses = samples.map((sample) => ({ sample, output: outputOf(unlabelled(sample)) }))
    .filter(({ sample, output }) => isMiss(output, LABEL.exec(sample)?.findLast(Boolean), unlabelled(sample)));
  return { count: samples.length, misses, share: misses.length / samples.length };
}

/** Whether the secret, or one of its words, is in the output more often than the rest of the sample accounts for. */
function leaks(outputs, secret, text) {
  const times = (haystack, needle) => haystack.split(needle).length - 1;
  return [secret, ...secret.split(/[ -/:-@_]/).filter((word) => word.length > 3)].some((part) =>
    outputs.some((output) => times(output, part) > times(text.replace(secret, ""), part))
  );
}

export function scores(set) {
  return {
    secrets: score(read(set, "secrets"), everyOutput, leaks),
    harmless: score(
      read(set, "harmless"),
      everyOutput,
      (outputs, _label, text) => outputs[0] !== text || outputs.join().includes("[redacted]"),
    ),
    replies: score(
      read(set, "replies"),
      (text) => cut(summariseReply(text) ?? "", SUMMARY_LENGTH),
      (output, result) => !output.toLowerCase().includes(result.toLowerCase().replaceAll("`", "")),
    ),
  };
}

if (import.meta.main) {
  for (const [name, { count, misses }] of Object.entries(scores(Deno.args[0] ?? "unseen"))) {
    console.log(`${name}: ${misses.length} of ${count}`);
    for (const { sample, output } of misses) {
      console.log(`  ${JSON.stringify(sample)}\n    → ${JSON.stringify([output].flat()[0])}`);
    }
  }
}
