import type { Banner } from "./banner.ts";

/** What XML cannot hold even as a reference. One of these would make Windows refuse the whole toast. */
const ILLEGAL = /[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu;

/** Windows keeps a reminder on the screen only if it has a button. It words this one itself. */
const DISMISS = '<actions><action activationType="system" arguments="dismiss" content=""/></actions>';

function escape(text: string): string {
  return text.replace(ILLEGAL, "").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The document that describes a toast. */
export function toastXml({ title, body, silent, stays }: Banner): string {
  return `<toast${stays ? ' scenario="reminder"' : ""}><visual><binding template="ToastGeneric">` +
    `<text>${escape(title)}</text><text>${escape(body)}</text>` +
    `</binding></visual>${silent ? '<audio silent="true"/>' : ""}${stays ? DISMISS : ""}</toast>`;
}
