import { useSyncExternalStore } from "react";

const FITS_IN_A_HEADER = /^[ -~]+$/;
const KINDS = ["token", "csrf"] as const;

/** A bearer token; or the CSRF token that goes with a session's cookie, which no script can read. */
export interface Proof {
  kind: (typeof KINDS)[number];
  secret: string;
}

interface Session {
  proof: Proof | null;
  /** The kind of proof that the service has just refused. */
  rejected?: Proof["kind"];
}

const storageKey = (kind: Proof["kind"]) => `lutsweep.${kind}`;

function stored(): Session {
  for (const kind of KINDS) {
    const secret = localStorage.getItem(storageKey(kind));
    if (secret !== null) return { proof: { kind, secret } };
  }
  return { proof: null };
}

let session = stored();
const listeners = new Set<() => void>();

function publish(next: Session) {
  session = next;
  for (const listener of listeners) listener();
}

function update(next: Session) {
  for (const kind of KINDS) {
    if (next.proof?.kind === kind) localStorage.setItem(storageKey(kind), next.proof.secret);
    else localStorage.removeItem(storageKey(kind));
  }
  publish(next);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function tokenInLink(link: string): string | null {
  return new URLSearchParams(link.split("#")[1]).get("token");
}

export function useSession(): Session {
  return useSyncExternalStore(subscribe, () => session);
}

export function proofHeader(): [name: string, value: string] | null {
  const { proof } = session;
  if (proof === null) return null;
  return proof.kind === "token"
    ? ["Authorization", `Bearer ${proof.secret}`]
    : ["X-CSRF-Token", proof.secret];
}

export function signInWithToken(tokenOrLink: string) {
  const secret = (tokenInLink(tokenOrLink) ?? tokenOrLink).trim();
  const fits = FITS_IN_A_HEADER.test(secret);
  update(fits ? { proof: { kind: "token", secret } } : { proof: null, rejected: "token" });
}

export function startSession(csrfToken: string) {
  update({ proof: { kind: "csrf", secret: csrfToken } });
}

export function forgetProof() {
  update({ proof: null });
}

export function rejectProof() {
  update({ proof: null, rejected: session.proof?.kind });
}

/** Signs in from "#token=…", and takes it out of the address so that it is not passed on. */
export function watchForLoginLinks() {
  const takeToken = () => {
    if (tokenInLink(location.hash) === null) return;
    signInWithToken(location.hash);
    history.replaceState(null, "", location.pathname + location.search);
  };
  takeToken();
  addEventListener("hashchange", takeToken);
  // Tabs share the cookie, so they must share its CSRF token too.
  addEventListener("storage", () => publish(stored()));
}
