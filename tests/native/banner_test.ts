import assert from "node:assert/strict";
import { balloonData } from "../../windows/balloon_data.ts";
import { toastXml } from "../../windows/toast_xml.ts";

const BANNER = { title: "Codex", body: "Done", tag: "a", silent: false };
const textAt = ({ buffer }, offset) => new TextDecoder("utf-16le").decode(buffer.slice(offset)).split("\0")[0];

Deno.test("a toast's text stays text, without what XML cannot hold", () => {
  const xml = toastXml({ ...BANNER, title: "R&D 🔔\0\x1b\ud83d\uffff", body: '</text><audio src="x"/>\nC:\\new' });
  assert.equal(
    xml,
    '<toast><visual><binding template="ToastGeneric"><text>R&#38;D 🔔</text>' +
      '<text>&#60;/text&#62;&#60;audio src="x"/&#62;\nC:\\new</text></binding></visual></toast>',
  );
});

Deno.test("a toast can be silent", () => {
  const xml = toastXml({ ...BANNER, silent: true });
  assert.ok(xml.endsWith('</visual><audio silent="true"/></toast>'));
});

Deno.test("a toast that stays is a reminder, with the button that Windows requires of one", () => {
  assert.match(toastXml({ ...BANNER, stays: true }), /^<toast scenario="reminder">.*<action .*dismiss.*<\/toast>$/);
});

Deno.test("a balloon's long text is cut between graphemes, within its field", () => {
  const data = balloonData({ ...BANNER, title: "👍🏽".repeat(40), body: "x".repeat(300), silent: true }, 1n, 2n);
  assert.equal(textAt(data, 820), `${"👍🏽".repeat(15)}…`);
  assert.equal(textAt(data, 304), `${"x".repeat(254)}…`);
  assert.equal(data.getUint32(948, true), 0x11);
});

Deno.test("a balloon with no body still shows", () => {
  assert.equal(textAt(balloonData({ ...BANNER, body: "" }, 1n, 2n), 304), " ");
});
