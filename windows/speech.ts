// Ids and slots are those of sapi.h in the Windows SDK.
import { check, type ComObject, guid, invoke, obtain, received } from "./com.ts";
import { rankVoices, type Voice } from "./voice_choice.ts";

/** A class's id, and that of the interface we use. */
type ComClass = [classId: string, interfaceId: string];

const SP_VOICE: ComClass = ["96749377-3391-11d2-9ee3-00c04f797396", "6c44df74-72b9-4992-a1ec-ef996e0422d4"];
const SP_CATEGORY: ComClass = ["a910187f-0c7a-45ac-92cc-59edafb77b53", "2d3d3845-39af-4850-bbf9-40b49780011d"];
/** The voices that Settings installs are in the second, which SAPI does not look in by itself. */
const CATEGORIES = ["Speech", "Speech_OneCore"].map((key) => `HKEY_LOCAL_MACHINE\\SOFTWARE\\Microsoft\\${key}\\Voices`);
const COINIT_MULTITHREADED = 0;
const CLSCTX_INPROC_SERVER = 1;
const SPF_IS_NOT_XML = 0x10;
const LOCALE_NAME_UNITS = 85;

interface InstalledVoice extends Voice {
  token: ComObject;
}

/** Says `text`, and returns the voice's name when it has finished. `wanted` and `locale` choose the voice. */
export function speak(text: string, wanted: string[], locale: string): string {
  const ole = Deno.dlopen("ole32.dll", {
    CoInitializeEx: { parameters: ["pointer", "u32"], result: "i32" },
    CoCreateInstance: { parameters: ["buffer", "pointer", "u32", "buffer", "buffer"], result: "i32" },
  }).symbols;
  check("CoInitializeEx", ole.CoInitializeEx(null, COINIT_MULTITHREADED));
  const create = ([classId, interfaceId]: ComClass): ComObject =>
    received("SAPI", (out) => ole.CoCreateInstance(guid(classId), null, CLSCTX_INPROC_SERVER, guid(interfaceId), out));

  const speaker = create(SP_VOICE);
  const tokens = [
    ...orNone(() => [obtain(speaker, ["GetVoice", 19])]),
    ...CATEGORIES.flatMap((id) => orNone(() => tokensIn(create(SP_CATEGORY), id))),
  ];
  let failure: unknown = new Error("No voice is installed: add one in Settings > Time & language > Speech");
  for (const { token, name } of rankVoices(tokens.map(describe), wanted, locale)) {
    try {
      invoke(speaker, ["SetVoice", 18], token);
      invoke(speaker, ["Speak", 20], text.replaceAll("\0", ""), SPF_IS_NOT_XML, null);
      return name;
    } catch (error) {
      // A voice can be listed though its engine or its data is gone.
      failure = error;
    }
  }
  throw failure;
}

function orNone<T>(list: () => T[]): T[] {
  try {
    return list();
  } catch {
    // A missing default, category or attribute leaves the rest usable.
    return [];
  }
}

function tokensIn(category: ComObject, id: string): ComObject[] {
  invoke(category, ["SetId", 15], id, 0);
  const list = obtain(category, ["EnumTokens", 18], null, null);
  const count = new Uint32Array(1);
  invoke(list, ["GetCount", 8], count);
  return Array.from({ length: count[0] }, (_, index) => obtain(list, ["Item", 7], index));
}

function describe(token: ComObject): InstalledVoice {
  const kernel = Deno.dlopen("kernel32.dll", {
    LCIDToLocaleName: { parameters: ["u32", "buffer", "i32", "u32"], result: "i32" },
  }).symbols;
  const attribute = (name: string): string =>
    orNone(() => [readWide(obtain(obtain(token, ["OpenKey", 9], "Attributes"), ["GetStringValue", 6], name))]).join();
  const locale = new Uint16Array(LOCALE_NAME_UNITS);
  // Language is a list of hexadecimal ids, such as "409;9".
  const language = parseInt(attribute("Language"), 16);
  if (language) kernel.LCIDToLocaleName(language, locale, locale.length, 0);
  return { token, name: attribute("Name"), locale: String.fromCharCode(...locale.subarray(0, locale.indexOf(0))) };
}

function readWide(pointer: Deno.PointerObject): string {
  const view = new Deno.UnsafePointerView(pointer);
  let text = "";
  for (let unit; (unit = view.getUint16(text.length * 2)) !== 0;) text += String.fromCharCode(unit);
  return text;
}
