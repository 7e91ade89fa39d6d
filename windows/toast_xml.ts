import { pathToFileURL } from "node:url";
import type { Banner } from "./banner.ts";

/** What XML cannot hold even as a reference. One of these would make Windows refuse the whole toast. */
const ILLEGAL = /[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu;

function escape(text: string): string {
  return text.replace(ILLEGAL, "").replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The document that describes a toast. */
export function toastXml({ title, body, silent, icon }: Banner): string {
  const image = icon && escape(pathToFileURL(icon, { windows: true }).href);
  return '<toast><visual><binding template="ToastGeneric">' +
    `<text>${escape(title)}</text><text>${escape(body)}</text>` +
    (image ? `<image placement="appLogoOverride" src="${image}"/>` : "") +
    `</binding></visual>${silent ? '<audio silent="true"/>' : ""}</toast>`;
}
