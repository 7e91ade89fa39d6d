/** What is needed to take a delivery back. It is stored, so it holds no credential. */
export type Receipt = Record<string, string>;

/** What `doctor` tells apart. */
export type Fault = "credential" | "proxy" | "tls" | "network" | "timeout" | "rate" | "program" | "refused";

/** How a delivery or a withdrawal went. No text in it holds a credential. */
export type Outcome =
  | { status: "sent"; answer?: string; receipt?: Receipt }
  /** Held back by a staged trial. */
  | { status: "skipped"; reason: string }
  | {
    status: "failed";
    reason: string;
    fault: Fault;
    /** Set only if the request provably did not arrive: the least milliseconds to wait, which may be 0. */
    retryAfter?: number;
  };
