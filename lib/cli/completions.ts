import type { Invocation } from "./kit/command.ts";
import { print } from "./kit/output.ts";
import { type CommandSpec, GLOBAL_OPTIONS, LISTED_COMMANDS, type Option, type SHELLS } from "./table.ts";

const NAMES = LISTED_COMMANDS.map(([name]) => name);
const ALL_OPTIONS = Object.assign({}, GLOBAL_OPTIONS, ...LISTED_COMMANDS.map(([, { options }]) => options));
const VALUE_OPTIONS = Object.entries<Option>(ALL_OPTIONS).filter(([, { value }]) => value);

const spellings = ([name, { short }]: [string, Option]): string[] => [`--${name}`, ...short ? [`-${short}`] : []];
const optionWords = (options: CommandSpec["options"] = {}): string[] => Object.keys(options).map((name) => `--${name}`);
const isPath = (words = ""): boolean => /FILE|DIR/.test(words);

/** `beckon completions`. */
export function completions({ args: [shell] }: Invocation): void {
  print({ bash, zsh, fish, powershell }[shell as typeof SHELLS[number]]());
}

/** The part that bash and zsh share: from the words so far, it sets `$offer` and `$files`. */
function cases(): string {
  const forValues = VALUE_OPTIONS.map((option) => {
    const { choices = [], value } = option[1];
    return `    ${spellings(option).join("|")}) ${isPath(value) ? "files=1" : `offer="${choices.join(" ")}"`} ;;`;
  });
  const forCommands = LISTED_COMMANDS.map(([name, { choices = [], options, args }]) => {
    const offer = isPath(args?.[0]) ? "files=1" : `offer="${choices.join(" ")}"`;
    const when = !args || args[0].endsWith("...") ? offer : `((count == 1)) && ${offer}`;
    return `      ${name}) flags="${optionWords(options).join(" ")}"; ${when} ;;`;
  });
  return `  local word command= count=0 skip= offer= flags= files=
  for word in "\${before[@]}"; do
    case $skip$word in
      1*) skip= ;;
      ${VALUE_OPTIONS.flatMap(spellings).join("|")}) skip=1 ;;
      -*) ;;
      *) command=\${command:-$word}; count=$((count + 1)) ;;
    esac
  done
  case $previous in
${forValues.join("\n")}
    *) case $command in
      "") offer="${NAMES.join(" ")}" ;;
${forCommands.join("\n")}
    esac
    case $current in -*) files=; offer="$flags ${optionWords(GLOBAL_OPTIONS).join(" ")}" ;; esac ;;
  esac`;
}

function bash(): string {
  return `_beckon() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]}
  local before=("\${COMP_WORDS[@]:1:COMP_CWORD-1}")
${cases()}
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen \${files:+-f} -W "$offer" -- "$current")
}
complete -o filenames -F _beckon beckon`;
}

function zsh(): string {
  return `#compdef beckon
_beckon() {
  local current=\${words[CURRENT]} previous=\${words[CURRENT-1]}
  local -a before=("\${(@)words[2,CURRENT-1]}")
${cases()}
  if [[ -n $files ]]; then _files; else compadd -- \${=offer}; fi
}
if [[ $funcstack[1] == _beckon ]]; then _beckon "$@"; else compdef _beckon beckon; fi`;
}

function fish(): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", "\\'")}'`;
  const optionLines = (when: string, options: CommandSpec["options"] = {}): string[] =>
    Object.entries(options).map(([name, { short, value, choices, help }]) => {
      const takes = isPath(value) ? " -r -F" : value ? ` -x${choices ? ` -a '${choices.join(" ")}'` : ""}` : "";
      return `${when}-l ${name}${short ? ` -s ${short}` : ""}${takes} -d ${quoted(help)}`;
    });
  const lines = LISTED_COMMANDS.flatMap(([name, { summary, choices, options, args }]) => {
    const when = `-n '__fish_seen_subcommand_from ${name}' `;
    return [
      `-n 'not __fish_seen_subcommand_from $__beckon_commands' -a ${name} -d ${quoted(summary)}`,
      ...choices ? [`${when}-a '${choices.join(" ")}'`] : isPath(args?.[0]) ? [`${when}-F`] : [],
      ...optionLines(when, options),
    ];
  });
  const rules = ["-f", ...optionLines("", GLOBAL_OPTIONS), ...lines].map((line) => `complete -c beckon ${line}`);
  return [`set -g __beckon_commands ${NAMES.join(" ")}`, ...rules].join("\n");
}

function powershell(): string {
  const list = (words: readonly string[]): string => `@(${words.map((word) => `'${word}'`).join(", ")})`;
  const commands = LISTED_COMMANDS.map(([name, { choices = [], options }]) =>
    `    '${name}' = ${list([...choices, ...optionWords(options)])}`
  );
  const values = VALUE_OPTIONS.flatMap((option) =>
    spellings(option).map((word) => `    '${word}' = ${list(option[1].choices ?? [])}`)
  );
  return `Register-ArgumentCompleter -Native -CommandName beckon, beckon.exe -ScriptBlock {
  param($current, $ast, $cursor)
  $commands = [ordered]@{
${commands.join("\n")}
  }
  $values = @{
${values.join("\n")}
  }
  $before = @($ast.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  $command = $before | Where-Object { $commands.Contains($_) } | Select-Object -First 1
  $offer = if ($values.Contains($before[-1])) { $values[$before[-1]] } else {
    @(if ($command) { $commands[$command] } else { $commands.Keys }) + ${list(optionWords(GLOBAL_OPTIONS))}
  }
  $offer | Where-Object { $_.StartsWith($current) -and $_.StartsWith('-') -eq $current.StartsWith('-') }
}`;
}
