import type { Front, Variables } from "../../model/place.ts";
import { askIn, succeeds } from "../kit/ask.ts";
import { numbersIn, ownerOf, processesNamed, terminalOfProcess } from "../kit/process.ts";
import { ONE_ROUND_MS, sharedAnswers } from "../kit/shared.ts";
import type { Multiplexer, Terminal } from "../kit/view.ts";

const attached = sharedAnswers<(Terminal | undefined)[]>(ONE_ROUND_MS);
const currentWindows = sharedAnswers<string | undefined>(ONE_ROUND_MS);

/** GNU screen. STY is "pid.name", and counts only if that process made this terminal. */
export const screen: Multiplexer = async (terminal) => {
  const { STY: session, WINDOW: window, PATH, SCREENDIR } = terminal.env;
  if (!session || !window) return undefined;
  const server = parseInt(session);
  if ((await ownerOf(terminal))?.pid !== server) return undefined;
  // With WINDOW set, screen would answer about that window.
  const env = { PATH, SCREENDIR };
  const clients = await attached(server, () => clientsOf(server));
  return {
    name: `screen ${session}, window ${window}`,
    attach: ["screen", "-x", session, "-p", window],
    clients: clients.map((client) => ({
      terminal: client,
      // It answers for one client, without saying which.
      front: () => clients.length === 1 && client ? frontOf(session, window, env) : "unknown",
      show: () => succeeds(env, ["screen", "-S", session, "-X", "select", window]),
    })),
  };
};

async function frontOf(session: string, window: string, env: Variables): Promise<Front> {
  // Without the @, the answer would also flash on the person's screen.
  const answer = await currentWindows(session, () => askIn(env, ["screen", "-S", session, "-Q", "@number"]));
  const current = answer?.match(/^\d+/)?.[0];
  return current === undefined ? "unknown" : current === window ? "yes" : "no";
}

/** The server holds each client's terminal open. One undefined client stands for those that cannot be listed. */
async function clientsOf(server: number): Promise<(Terminal | undefined)[]> {
  const descriptors = numbersIn(`/proc/${server}/fd`);
  if (descriptors.length === 0) return [undefined];
  const files = await Promise.all(descriptors.map((fd) => Deno.readLink(`/proc/${server}/fd/${fd}`).catch(() => "")));
  const devices = new Set(files.filter((file) => /^\/dev\/(pts\/|tty)\d/.test(file)));
  const processes = await processesNamed(/^screen/i);
  return Promise.all([...devices].map((device) => {
    const client = processes.find(({ tty }) => tty === device);
    return client && terminalOfProcess(client);
  }));
}
