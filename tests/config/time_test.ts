import assert from "node:assert/strict";
import { formatHours, parseDuration, parseHours, utcOffset } from "../../lib/base/time.ts";

Deno.test("a duration needs its units, and nothing else", () => {
  const read = ["90s", "1h30m", "1.5 Hours", "2d", "500ms", "1 h 5 min"].map(parseDuration);
  assert.deepEqual(read, [90, 5400, 5400, 172_800, 0.5, 3900]);
  for (const text of ["", "30", "1h30", "-5m", "1,5h", "3 months", "5m!"]) assert.equal(parseDuration(text), undefined);
});

Deno.test("quiet hours are read in the usual spellings, and refused where they are ambiguous", () => {
  for (const text of ["23:00-07:00", "23-7", "23.00 – 7.00", "2300-0700", "11 PM to 7:00am"]) {
    assert.equal(formatHours(parseHours(text)), "23:00-07:00");
  }
  assert.deepEqual(parseHours("12am-12:30pm"), { from: 0, to: 750 });
  assert.deepEqual(parseHours("22:00-24:00"), { from: 1320, to: 0 });
  for (const text of ["23:00", "10-7am", "25:00-07:00", "07:00-07:00", "23:60-7"]) {
    assert.equal(parseHours(text), undefined);
  }
});

Deno.test("a session's TZ gives its offset, as a name, a path or a POSIX rule", () => {
  const zones = ["Asia/Kolkata", ":America/St_Johns", "/usr/share/zoneinfo/Europe/Berlin", "UTC", "JST-9", "<-03>3"];
  assert.deepEqual(zones.map((zone) => utcOffset(Date.UTC(2027, 6, 1), zone)), [330, -150, 120, 0, 540, -180]);
  assert.equal(utcOffset(0, "nowhere"), utcOffset(0));
});
