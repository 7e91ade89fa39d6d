// Runs `beckon native` against a stand-in for the toast classes, which Wine lacks, and prints the calls they got.
// The objects are real tables of function pointers, laid out by method name in the order of the Windows SDK's IDL.
// The strings, the GUID parser and the registry are Wine's. The argument is the notifier's Setting, or an HRESULT.
import { dispatch } from "../../../lib/cli/dispatch.ts";

const combase = Deno.dlopen("combase.dll", {
  WindowsGetStringRawBuffer: { parameters: ["pointer", "buffer"], result: "pointer" },
  StringFromGUID2: { parameters: ["pointer", "buffer", "i32"], result: "i32" },
}).symbols;
const E_NOTIMPL = 0x80004001 | 0;
const E_NOINTERFACE = 0x80004002 | 0;
const INSPECTABLE = ["QueryInterface", "AddRef", "Release", "GetIids", "GetRuntimeClassName", "GetTrustLevel"];
const calls = [];
const kept = [];
const names = new Map();

const memory = (pointer, bytes) => Deno.UnsafePointerView.getArrayBuffer(pointer, bytes);
const address = (buffer) => (kept.push(buffer), Deno.UnsafePointer.value(Deno.UnsafePointer.of(buffer)));
const nameOf = (object) => names.get(Deno.UnsafePointer.value(object));
const give = (out, object) => void (new BigUint64Array(memory(out, 8))[0] = object);
const note = (...call) => void calls.push(call);

function text(hstring) {
  const length = new Uint32Array(1);
  const units = combase.WindowsGetStringRawBuffer(hstring, length);
  return new TextDecoder("utf-16le").decode(memory(units, length[0] * 2));
}

function id(guid) {
  const units = new Uint16Array(39);
  combase.StringFromGUID2(guid, units, units.length);
  return String.fromCharCode(...units.subarray(1, 37));
}

const select = (interfaces, guid, out) => interfaces[id(guid)] ? give(out, interfaces[id(guid)]) : E_NOINTERFACE;

/** An interface pointer. `methods` is in table order, with null for a method that must not be called. */
function object(name, methods, interfaces = {}) {
  const all = { ...Object.fromEntries(INSPECTABLE.map((method) => [method, null])), ...methods };
  all.QueryInterface = (guid, out) => select(interfaces, guid, out);
  const table = BigUint64Array.from(Object.values(all), (method) => {
    const parameters = Array(1 + (method?.length ?? 0)).fill("pointer");
    const run = (_this, ...args) => method ? method(...args) ?? 0 : E_NOTIMPL;
    return Deno.UnsafePointer.value(new Deno.UnsafeCallback({ parameters, result: "i32" }, run).pointer);
  });
  const pointer = address(new BigUint64Array([address(table)]));
  names.set(pointer, name);
  return pointer;
}

const document = object("IInspectable", {}, {
  "F7F3A506-1E87-42D6-BCFB-B8C809FA5494": object("IXmlDocument", {}),
  "6CD0E74E-EE65-4489-9EBF-CA43E87BA637": object("IXmlDocumentIO", { LoadXml: (xml) => note("LoadXml", text(xml)) }),
});
const toast = object("IToastNotification", {}, {
  "9DFB9FD1-143A-490E-90BF-B9FBA7132DE7": object("IToastNotification2", {
    put_Tag: (tag) => note("Tag", text(tag)),
    get_Tag: null,
    put_Group: (group) => note("Group", text(group)),
    get_Group: null,
  }),
});
const setting = Number(Deno.args[0]) | 0;
const notifier = object("IToastNotifier", {
  Show: (shown) => note("Show", nameOf(shown)),
  Hide: null,
  get_Setting: (out) => setting < 0 ? setting : void (new Int32Array(memory(out, 4))[0] = setting),
});
const history = object("IToastNotificationHistory", {
  RemoveGroup: null,
  RemoveGroupWithId: null,
  RemoveGroupedTagWithId: (tag, group, app) => note("Remove", text(tag), text(group), text(app)),
  RemoveGroupedTag: null,
});
const FACTORIES = {
  "Windows.UI.Notifications.ToastNotification": {
    "04124B20-82C6-4229-B109-FD9ED4662B53": object("IToastNotificationFactory", {
      CreateToastNotification: (content, out) => note("Create", nameOf(content)) ?? give(out, toast),
    }),
  },
  "Windows.UI.Notifications.ToastNotificationManager": {
    "50AC103F-D235-4598-BBEF-98FE4D1A3AD4": object("IToastNotificationManagerStatics", {
      CreateToastNotifier: null,
      CreateToastNotifierWithId: (app, out) => note("Notifier", text(app)) ?? give(out, notifier),
    }),
    "7AB93C52-0E48-4750-BA9D-1A4113981847": object("IToastNotificationManagerStatics2", {
      get_History: (out) => give(out, history),
    }),
  },
};

const dlopen = Deno.dlopen;
const at = Deno.UnsafePointer.of;
Deno.dlopen = (library, symbols) => ({
  symbols: {
    ...dlopen(library, symbols).symbols,
    RoActivateInstance: (name, out) =>
      text(name) === "Windows.Data.Xml.Dom.XmlDocument" ? give(at(out), document) ?? 0 : E_NOINTERFACE,
    RoGetActivationFactory: (name, guid, out) => select(FACTORIES[text(name)], at(guid), at(out)) ?? 0,
  },
});

const code = await dispatch(["native"]);
console.log(JSON.stringify(calls));
Deno.exit(code);
