/** What is needed to take a delivery back. It is stored, so it holds no credential. */
export type Receipt = Record<string, string>;

/** The causes of a failure that have different cures. */
export type Fault =
  | "credential"
  | "restricted"
  | "proxy"
  | "portal"
  | "tls"
  | "network"
  | "timeout"
  | "service"
  | "rate"
  | "quota"
  | "program"
  | "refused";

/** How a delivery or a withdrawal went. No text in it holds a credential. */
export type Outcome =
  | {
    status: "sent";
    answer?: string;
    receipt?: Receipt;
    /** Why it is not known whether the message was shown, where whatever took it cannot tell. */
    unconfirmed?: string;
  }
  /** Held back by a staged trial. */
  | { status: "skipped"; reason: string }
  /** With neither `retryAfter` nor `inDoubt`, it was refused for good. */
  | {
    status: "failed";
    reason: string;
    fault: Fault;
    /** It did not arrive, and may be tried again after this many milliseconds, which may be 0. */
    retryAfter?: number;
    /** It may have arrived, so it is never repeated. */
    inDoubt?: true;
  };
