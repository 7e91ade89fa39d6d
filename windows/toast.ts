// Ids and slots are those of windows.ui.notifications.idl and windows.data.xml.dom.idl in the Windows SDK.
import { APP_ID, registerAppId } from "./app_id.ts";
import type { Banner } from "./banner.ts";
import { attempt, cast, invoke, obtain } from "./com.ts";
import { toastXml } from "./toast_xml.ts";
import { openWinRt } from "./winrt.ts";

const MANAGER = "Windows.UI.Notifications.ToastNotificationManager";
const INTERFACES = {
  IXmlDocument: "f7f3a506-1e87-42d6-bcfb-b8c809fa5494",
  IXmlDocumentIO: "6cd0e74e-ee65-4489-9ebf-ca43e87ba637",
  IToastNotification2: "9dfb9fd1-143a-490e-90bf-b9fba7132de7",
  IToastNotificationFactory: "04124b20-82c6-4229-b109-fd9ed4662b53",
  IToastNotificationManagerStatics: "50ac103f-d235-4598-bbef-98fe4d1a3ad4",
  IToastNotificationManagerStatics2: "7ab93c52-0e48-4750-ba9d-1a4113981847",
};
const GROUP = "alerts";
/** `Show` only queues the toast, and one whose process has already gone can be lost. */
const HANDOVER_MS = 300;

/** By the value of NotificationSetting. */
const SWITCHED_OFF: Partial<Record<number, string>> = {
  1: "Beckon's notifications are off: turn them on in Settings > System > Notifications",
  2: "All notifications are off: turn them on in Settings > System > Notifications",
  3: "A group policy turns notifications off: use another channel",
};

/** The user or a policy has turned notifications off, which a balloon must not get around. */
export class NotificationsOff extends Error {}

/** Shows a toast, which stays in the notification centre after this process has gone. */
export async function showToast(banner: Banner): Promise<void> {
  const { string, instance, statics } = openWinRt();
  const manager = statics(MANAGER, INTERFACES.IToastNotificationManagerStatics);
  registerAppId();
  const notifier = obtain(manager, ["CreateToastNotifierWithId", 7], string(APP_ID));

  // This fails until the id has shown its first toast, and leaves the 0 that means "enabled".
  const setting = new Int32Array(1);
  attempt(notifier, ["get_Setting", 8], setting);
  if (SWITCHED_OFF[setting[0]]) throw new NotificationsOff(SWITCHED_OFF[setting[0]]);

  const document = instance("Windows.Data.Xml.Dom.XmlDocument");
  invoke(cast(document, INTERFACES.IXmlDocumentIO), ["LoadXml", 6], string(toastXml(banner)));
  const factory = statics("Windows.UI.Notifications.ToastNotification", INTERFACES.IToastNotificationFactory);
  const toast = obtain(factory, ["CreateToastNotification", 6], cast(document, INTERFACES.IXmlDocument));
  const labels = cast(toast, INTERFACES.IToastNotification2);
  invoke(labels, ["put_Tag", 6], string(banner.tag));
  invoke(labels, ["put_Group", 8], string(GROUP));
  invoke(notifier, ["Show", 6], toast);
  await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
}

/** Takes a toast off the screen and out of the notification centre. */
export function hideToast(tag: string): void {
  const { string, statics } = openWinRt();
  const history = obtain(statics(MANAGER, INTERFACES.IToastNotificationManagerStatics2), ["get_History", 6]);
  invoke(history, ["RemoveGroupedTagWithId", 8], string(tag), string(GROUP), string(APP_ID));
}
