/** The notifiers that Beckon replaces, as their commands and plugins are named. */
export const PREDECESSOR_COMMAND = new RegExp(
  String.raw`codex-push-hooks|cc-notify-hooks|codex-notifier|claude-code-notifier|ai-notify|` +
    String.raw`(?<![\w.-])anot(?![\w-])|(?<=hooks[\\/]+(scripts[\\/]+)?)` +
    String.raw`(notify|clear_pending|task-done|permission-request|agent-turn-complete)\.sh`,
);
