import { span } from "../../base/span.ts";
import { print, style } from "./output.ts";

/** Says what is being done. On a terminal, the line also counts the seconds until it is. */
export async function withProgress<T>(label: string, work: () => T | Promise<T>): Promise<T> {
  if (!Deno.stdout.isTerminal()) {
    print(`${label}...`);
    return await work();
  }
  // Not the prompts' own spinner, which takes over Ctrl-C and exits before anything is tidied up.
  const draw = (text: string): void => void Deno.stdout.writeSync(new TextEncoder().encode(text));
  let seconds = 0;
  draw(`${label}...`);
  const timer = setInterval(() => draw(`\r${label}... ${style.dim(span(++seconds))}  `), 1000);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    print();
  }
}
