import { useSyncExternalStore } from "react";

const STORAGE_KEY = "lutsweep.token";
const FITS_IN_A_HEADER = /^[ -~]+$/;

interface Session {
  token: string | null;
  /** The last token was refused. */
  rejected: boolean;
}

let session: Session = { token: localStorage.getItem(STORAGE_KEY), rejected: false };
const listeners = new Set<() => void>();

function update(next: Session) {
  session = next;
  if (next.token === null) localStorage.removeItem(STORAGE_KEY);
  else localStorage.setItem(STORAGE_KEY, next.token);
  for (const listener of listeners) listener();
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

export function currentToken(): string | null {
  return session.token;
}

export function signIn(tokenOrLink: string) {
  const token = (tokenInLink(tokenOrLink) ?? tokenOrLink).trim();
  if (FITS_IN_A_HEADER.test(token)) update({ token, rejected: false });
  else rejectToken();
}

export function signOut() {
  update({ token: null, rejected: false });
}

export function rejectToken() {
  update({ token: null, rejected: true });
}

/** Signs in from "#token=…", and takes it out of the address so that it is not passed on. */
export function watchForLoginLinks() {
  const takeToken = () => {
    if (tokenInLink(location.hash) === null) return;
    signIn(location.hash);
    history.replaceState(null, "", location.pathname + location.search);
  };
  takeToken();
  addEventListener("hashchange", takeToken);
}
