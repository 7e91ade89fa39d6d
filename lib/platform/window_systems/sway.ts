import type { Variables } from "../../model/place.ts";
import { askIn, inTime, succeeds } from "../kit/ask.ts";
import { ONE_ROUND_MS, sharedAnswers } from "../kit/shared.ts";
import type { WindowSystem } from "../kit/view.ts";
import { ownedWindow, type Window } from "./owned_window.ts";

/** A part of the tree that sway-ipc(7) describes. Only a window has a `pid`. */
interface Node {
  id: number;
  pid?: number;
  name: string | null;
  focused: boolean;
  nodes: Node[];
  floating_nodes: Node[];
}

const listings = sharedAnswers<Window[] | undefined>(ONE_ROUND_MS);

/** sway. */
export const sway: WindowSystem = (terminal, owner) => {
  const { env } = terminal;
  const socket = env.SWAYSOCK;
  if (!socket) return undefined;
  return ownedWindow(
    {
      list: () => listings(socket, () => inTime(windowsOf(env))),
      titled: async (title) => (await inTime(windowsOf(env)))?.find(({ name }) => name?.includes(title))?.id,
      raise: (id) => succeeds(env, ["swaymsg", `[con_id=${id}] focus`]),
    },
    terminal,
    owner,
  );
};

async function windowsOf(env: Variables): Promise<(Window & Pick<Node, "name">)[]> {
  const within = (node: Node): Node[] => [node, ...[...node.nodes, ...node.floating_nodes].flatMap(within)];
  const tree: Node = JSON.parse(await askIn(env, ["swaymsg", "--raw", "-t", "get_tree"]) ?? "");
  return within(tree).filter(({ pid }) => pid).map(({ id, pid, name, focused }) => ({
    id,
    pid,
    name,
    active: focused,
  }));
}
