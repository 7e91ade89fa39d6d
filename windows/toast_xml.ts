import type { Banner } from "./banner.ts";

/** What XML cannot hold even as a reference. One of these would make Windows refuse the whole toast. */
const ILLEGAL = /[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu;

function escape(text: string): string {
  return text.replace(ILLEGAL, "").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The document that describes a toast. */
export function toastXml({ title, body, silent }: Banner): string {
  return '<toast><visual><binding template="ToastGeneric">' +
    `<text>${escape(title)}</text><text>${escape(body)}</text>` +
    `</binding></visual>${silent ? '<audio silent="true"/>' : ""}</toast>`;
}
