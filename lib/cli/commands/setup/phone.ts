// The short way to a phone: an ntfy topic, for which nobody needs an account.
import { confirm, log, select } from "@clack/prompts";
import type { Locations } from "../../../base/locations.ts";
import { openDraft } from "../../../config/edit/draft.ts";
import type { Section } from "../../../config/read/document.ts";
import { withProgress } from "../../kit/progress.ts";
import { answerOf, sendTest } from "../../kit/test_message.ts";
import { askSetting, askWhen } from "./ask.ts";
import { type Choice, editedConfig, listChoices, saveChannel, variablesFor } from "./channels.ts";
import { answer, say, sayUnusable, tryAgain } from "./prompts.ts";
import { type Phone, randomTopic, showSubscription } from "./subscription.ts";

interface PhoneChoice {
  phone: Phone;
  isOwnServer: boolean;
}

const PHONES: { value: PhoneChoice; label: string }[] = [
  { value: { phone: "android", isOwnServer: false }, label: "Android" },
  { value: { phone: "iphone", isOwnServer: false }, label: "iPhone" },
  { value: { phone: "android", isOwnServer: true }, label: "Android, through my own ntfy server" },
  { value: { phone: "iphone", isOwnServer: true }, label: "iPhone, through my own ntfy server" },
];

/** Asks which phone. `others` are the answers that are no phone. */
export function askWhichPhone(others: { value: string; label: string }[]): Promise<PhoneChoice | string> {
  const message = "Which phone should ring when you miss a banner? It needs the free ntfy app";
  return answer(select<PhoneChoice | string>({ message, options: [...PHONES, ...others] }));
}

/** Adds the phone, and proves it with a test message. */
export async function addPhone(
  choice: Choice,
  { phone, isOwnServer }: PhoneChoice,
  locations: Locations,
): Promise<void> {
  const changes: Section = {
    enabled: true,
    ...isOwnServer ? await askServer(choice, locations) : withoutOwnServer(choice.written),
    topic: randomTopic(),
    ...await askWhen(choice.written, true),
    // The iPhone's app cannot take a message back, and may show the attempt as a blank row.
    withdraw: phone !== "iphone",
  };
  // Before the topic is shown: the phone may subscribe to it, whatever is answered afterwards.
  saveChannel(choice, changes, locations.config);
  await provePhone(choice.name, locations);
}

/** Blanks the server and the login that an unused entry still has: they are not for the public server. */
export function withoutOwnServer(written: Section): Section {
  const names = ["server", "token", "username", "password"].filter((name) => written[name]);
  return Object.fromEntries(names.map((name) => [name, ""]));
}

/** The address is required, so that a bare Enter cannot send someone's alerts to the public server instead. */
function askServer({ type, written }: Choice, { config }: Locations): Promise<Section> {
  const { server } = type.settings;
  const description = "Your ntfy server's address, as the phone reaches it";
  const own = written.server === server.default ? {} : written;
  const setting = { ...server, name: "server", description, required: true, default: undefined };
  return askSetting(setting, own, variablesFor(openDraft(config)));
}

function askToken({ type, written }: Choice, { config }: Locations): Promise<Section> {
  return askSetting({ ...type.settings.token, name: "token" }, written, variablesFor(openDraft(config)));
}

/** Sends a test message, shows how to subscribe, and asks whether it came, until it has or the person gives up. */
export async function provePhone(name: string, locations: Locations): Promise<void> {
  while (true) {
    const config = editedConfig(locations.config);
    const channel = config.channels.find((channel) => channel.name === name);
    if (!channel) return sayUnusable(name);
    const choice = listChoices(locations.config).find((choice) => choice.name === name)!;
    // The server keeps it for a phone that subscribes a little later.
    const outcome = await withProgress("Sending a test message", () => sendTest(channel, config, locations.state));
    const { server, topic } = channel.settings as Record<string, string>;
    const isOwnServer = server !== choice.type.settings.server.default;
    if (outcome.status !== "sent") say(log.error, `Test ${answerOf(outcome)}`);
    if (outcome.status === "skipped") return;
    if (outcome.status === "failed") {
      const [question, ask] = outcome.fault === "credential"
        ? ["Enter an access token, and try again?", askToken]
        : isOwnServer
        ? ["Check the address, and try again?", askServer]
        : ["Try again?"];
      if (!await tryAgain(question)) return;
      if (ask) saveChannel(choice, await ask(choice, locations), locations.config);
      continue;
    }
    const hasCode = showSubscription(channel.withdraw ? "android" : "iphone", server, topic, isOwnServer);
    const message = `${hasCode ? "Install the ntfy app and scan this. " : ""}Is the test message in the app?`;
    if (await answer(confirm({ message }))) return;
    say(log.info, `Check that the app has the topic ${topic}, and that the phone allows its notifications.`);
    if (!await tryAgain("Send it again?")) return;
  }
}
