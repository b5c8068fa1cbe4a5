import { useMutation } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { api, dataOf } from "../api/client";
import { forgetProof, useSession } from "../auth/session";
import { useMe } from "../auth/useMe";
import { ErrorAlert } from "../components/ErrorAlert";
import { Logo } from "./Logo";
import classes from "./Shell.module.css";

const SECTIONS = [
  { label: "Sweeps", href: "/", paths: /^\/(sweeps\/\d+)?$/ },
  { label: "Results", href: "/results", paths: /^\/results/ },
  { label: "Reports", href: "/reports", paths: /^\/reports/ },
  { label: "Cores", href: "/cores", paths: /^\/cores/ },
  { label: "Workers", href: "/workers", paths: /^\/workers/ },
  { label: "New sweep", href: "/sweeps/new", paths: /^\/sweeps\/new$/ },
];

export function Shell({ children }: { children: ReactNode }) {
  const [path] = useLocation();
  const me = useMe().data;
  const { proof } = useSession();
  const signOut = useMutation({
    // Until the service has ended a session, its cookie works: a failure must not look like success.
    mutationFn: async () => proof?.kind === "csrf" && dataOf(api.DELETE("/api/v1/session")),
    onSuccess: forgetProof,
  });
  useEffect(() => {
    scrollTo(0, 0);
  }, [path]);

  return (
    <>
      <header className={classes.header}>
        <div className={classes.bar}>
          <Link href="/" className={classes.home}>
            <Logo />
          </Link>
          <nav aria-label="Main" className={classes.sections}>
            {SECTIONS.filter(({ href }) => href !== "/sweeps/new" || me?.role !== "viewer").map(
              ({ label, href, paths }) => (
                <Link
                  key={href}
                  href={href}
                  className={classes.link}
                  aria-current={paths.test(path) ? "page" : undefined}
                >
                  {label}
                </Link>
              ),
            )}
          </nav>
          <a href="/docs" className={classes.link}>
            API docs
          </a>
          <Link
            href="/account"
            className={classes.link}
            aria-current={path === "/account" ? "page" : undefined}
          >
            Account
          </Link>
          <button type="button" className={classes.link} onClick={() => signOut.mutate()}>
            Sign out
          </button>
        </div>
      </header>
      <main className={classes.main}>
        <ErrorAlert title="You are still signed in" error={signOut.error} />
        {children}
      </main>
    </>
  );
}
