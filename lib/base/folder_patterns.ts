// Patterns such as "~/clients/**" and "!~/clients/scratch", which choose folders.
import { expandHome } from "./locations.ts";
import { listOf, parsed, type Value } from "./values.ts";

export interface FolderPattern {
  written: string;
  /** It starts with "!". */
  excludes: boolean;
  /** Matches the folders that it names, and all that is below them. */
  matcher: RegExp;
}

const WILDCARDS: Record<string, string> = { "/**": "(?:/.*)?", "*": "[^/]*", "?": "[^/]" };
/** A pattern starts at the home folder, the root, a drive, or any folder. */
const START = /^(~(\/|$)|\/|[a-z]:\/|\*\*\/)/i;
/** Other tools' syntax, and two patterns in one string. Taken literally they would exclude nothing, in silence. */
const UNSUPPORTED = /[[\]{}$]|\/\.\.?(\/|$)|[,;\s]\s*!?~\/|[,;]\s*!?\/|\s!\//;

const slashed = (path: string): string => path.replaceAll("\\", "/");

function parse(written: string): FolderPattern | undefined {
  const glob = slashed(written).replace(/^!\s*/, "").normalize();
  if (!START.test(glob) || UNSUPPORTED.test(glob)) return undefined;
  const full = slashed(expandHome(glob.replace(/^~$/, "~/"))).replace(/^\*/, "/*").replace(/\/+/g, "/");
  const [, fixed, wild] = /^(.*?)\/?(\/[^/]*[*?].*?)?\/?$/s.exec(full)!;
  const rest = (wild ?? "").replace(
    /\/\*\*(?=\/|$)|\*+|[^/]/gsu,
    (part) => WILDCARDS[part] ?? (part[0] === "*" ? WILDCARDS["*"] : RegExp.escape(part)),
  );
  // An agent reports its real folder, while the person may have written a link to it.
  const starts = [fixed, slashed(realFolder(fixed))].map((start) => RegExp.escape(start));
  const flags = ["darwin", "windows"].includes(Deno.build.os) ? "isu" : "su";
  return { written, excludes: written[0] === "!", matcher: RegExp(`^(?:${starts.join("|")})${rest}(?:/|$)`, flags) };
}

/** The folder behind any links, which need not exist. */
export function realFolder(path: string): string {
  try {
    return path && Deno.realPathSync(path);
  } catch {
    const slash = path.lastIndexOf("/");
    return slash > 0 ? realFolder(path.slice(0, slash)) + path.slice(slash) : path;
  }
}

export const folderPatterns: Value<FolderPattern[]> = {
  ...listOf(
    parsed(parse, ""),
    'a list of folders such as ["~/work/**", "!~/work/scratch"], with no wildcard but * and ?',
  ),
  write: (patterns) => patterns.map(({ written }) => written),
};

/** Whether any of the patterns that exclude, or else of those that do not, matches any of the folders. */
export function anyMatches(patterns: FolderPattern[], folders: string[], { excluding = false } = {}): boolean {
  const tidy = folders.map((folder) => slashed(folder).replace(/\/+/g, "/").normalize());
  return patterns.some(({ excludes, matcher }) => excludes === excluding && tidy.some((it) => matcher.test(it)));
}
