/** Shows nothing, and keeps a service from reading the characters on its two sides as one piece of syntax. */
export const BREAK = "\u200b";

/** Escapes the three characters that mean something in HTML-like markup. */
export function escapeHtml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Breaks up tags, such as `<@user>` and `<at>`, and `[links](…)`, for services that have no escape for them. */
export function breakTags(text: string): string {
  return text.replace(/<|\](?=[(:[])/g, `$&${BREAK}`);
}

/**
 * Makes text inert in the Markdown of WeCom and DingTalk, where a backslash does not reliably escape. Nothing
 * invisible stops `*` and a backtick, so look-alikes stand in for those two.
 */
export function breakMarkdown(text: string): string {
  return breakTags(text)
    .replace(/^(?=[ \t]*[-+=#>|\d])|(?<=[\\~])|(?<=&)(?=#?\w+;)/gm, BREAK)
    .replace(/(?<![a-z\d])_+|_+(?![a-z\d])/gi, `${BREAK}$&${BREAK}`)
    .replaceAll("*", "∗")
    .replaceAll("`", "ˋ");
}
