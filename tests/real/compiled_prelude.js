// What Beckon uses of current Deno, and 1.41 lacks. That is the last Deno that can be its own `deno compile` runtime.
const { flock } = Deno.dlopen("libc.so.6", { flock: { parameters: ["i32", "i32"], result: "i32" } }).symbols;
const descriptors = () => [...Deno.readDirSync("/proc/self/fd")].map(({ name }) => name);
const [LOCK_EX, LOCK_NB] = [2, 4];

Deno.FsFile.prototype.tryLockSync = function () {
  const { ino } = this.statSync();
  const isThis = (fd) => {
    try {
      return Deno.statSync(`/proc/self/fd/${fd}`).ino === ino;
    } catch {
      // That was the descriptor of the listing itself.
      return false;
    }
  };
  return flock(Number(descriptors().find(isThis)), LOCK_EX | LOCK_NB) === 0;
};

URL.parse = (...args) => URL.canParse(...args) ? new URL(...args) : null;
RegExp.escape = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
Uint8Array.prototype.toBase64 = function ({ omitPadding } = {}) {
  const text = btoa(String.fromCharCode(...this));
  return omitPadding ? text.replace(/=+$/, "") : text;
};

globalThis.Buffer = (await import("node:buffer")).Buffer;
globalThis.process = (await import("node:process")).default;
globalThis.DisposableStack = class {
  #deferred = [];
  defer = (action) => this.#deferred.unshift(action);
  move = () => this.#deferred = [];
  dispose = () => this.#deferred.splice(0).forEach((action) => action());
  [Symbol.dispose] = this.dispose;
};

Object.defineProperty(Deno, "build", { value: { ...Deno.build, standalone: true } });

Object.defineProperty(Deno, "Command", {
  value: class extends Deno.Command {
    constructor(program, options = {}) {
      super(options.detached ? "/usr/bin/setsid" : program, {
        ...options,
        args: [...(options.detached ? [program] : []), ...options.args ?? []],
      });
    }
  },
});

await import("./main.ts");
