import { type Env, WINDOWS } from "../../base/env.ts";
import { readIfThere } from "../../base/files.ts";
import { CERTIFICATE_VARIABLES } from "../../model/environment.ts";

const PEM = /-----BEGIN CERTIFICATE-----[\s\w+/=]+-----END CERTIFICATE-----/g;

export interface Certificates {
  /** Trusted as well as Mozilla's roots and the system's store. */
  trusted: string[];
  /** Names a variable that gave none. That costs only the servers which need them. */
  trouble?: string;
}

/** The certificates that an environment's variables name. */
export function certificatesOf(env: Env): Certificates {
  const certificates: Certificates = { trusted: [] };
  for (const name of CERTIFICATE_VARIABLES.filter(env)) {
    const files = name === "SSL_CERT_DIR" ? env(name)!.split(WINDOWS ? ";" : ":").flatMap(filesIn) : [env(name)!];
    const found = files.flatMap((file) => readIfThere(file)?.match(PEM) ?? []);
    certificates.trusted.push(...found);
    if (found.length === 0) certificates.trouble ??= `${name} names "${env(name)}", where no certificate can be read`;
  }
  return certificates;
}

export function certificateTrouble(env: Env): string | undefined {
  return certificatesOf(env).trouble;
}

function filesIn(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`);
  } catch {
    return [];
  }
}
