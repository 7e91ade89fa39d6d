// A Debian 13 tree with Wine 10 and a ready Windows in it. Debian 12's Wine 8 cannot start Deno.
import { cached, debian, must } from "../../real/rig/parts.ts";

/** Code page 936, so that any text that passes through the ANSI code page is damaged. */
export const LOCALE = "zh_CN.UTF-8";
/** Where the tree keeps its Windows. */
export const TEMPLATE = "/opt/windows";

const SETUP = `
apt-get install -qy --no-install-recommends wine wine64 locales fonts-wine
localedef -i zh_CN -f UTF-8 ${LOCALE}
apt-get clean`;

const FIRST_BOOT = `
/usr/lib/wine/wine64 wineboot --init
/usr/lib/wine/wineserver64 --wait
rm -r ${TEMPLATE}/drive_c/windows/system32/WindowsPowerShell`;

/** The start of a command line that runs in the tree, with only this environment. `mounts` are options of bwrap. */
export function inside(mounts, env) {
  const all = { PATH: "/usr/sbin:/usr/bin", HOME: "/tmp", LANG: LOCALE, WINEDLLOVERRIDES: "mscoree,mshtml=", ...env };
  const variables = Object.entries(all).flatMap((pair) => ["--setenv", ...pair]);
  const host = ["--unshare-uts", "--hostname", "localhost"];
  return ["bwrap", ...mounts, "--dev", "/dev", "--proc", "/proc", ...host, "--clearenv", ...variables];
}

/** The tree's folder. Making it takes root and two minutes, once. */
export async function wineTree() {
  await debian("debootstrap", "debian-archive-keyring", "bubblewrap");
  return cached("wine-10", async (tree) => {
    await must(["debootstrap", "--variant=minbase", "trixie", tree]);
    await must(["chroot", tree, "sh", "-ec", SETUP], { env: { DEBIAN_FRONTEND: "noninteractive" } });
    await must([
      ...inside(["--bind", tree, "/", "--tmpfs", "/tmp"], { WINEPREFIX: TEMPLATE }),
      "sh",
      "-ec",
      FIRST_BOOT,
    ]);
  });
}
