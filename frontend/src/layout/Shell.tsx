import { useEffect, type ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { signOut } from "../auth/session";
import { Logo } from "./Logo";
import classes from "./Shell.module.css";

const SECTIONS = [
  { label: "Sweeps", href: "/", paths: /^\/(sweeps\/\d+)?$/ },
  { label: "Results", href: "/results", paths: /^\/results/ },
  { label: "Reports", href: "/reports", paths: /^\/reports/ },
  { label: "Cores", href: "/cores", paths: /^\/cores/ },
  { label: "New sweep", href: "/sweeps/new", paths: /^\/sweeps\/new$/ },
];

export function Shell({ children }: { children: ReactNode }) {
  const [path] = useLocation();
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
            {SECTIONS.map(({ label, href, paths }) => (
              <Link
                key={href}
                href={href}
                className={classes.link}
                aria-current={paths.test(path) ? "page" : undefined}
              >
                {label}
              </Link>
            ))}
          </nav>
          <a href="/docs" className={classes.link}>
            API docs
          </a>
          <button type="button" className={classes.link} onClick={signOut}>
            Sign out
          </button>
        </div>
      </header>
      <main className={classes.main}>{children}</main>
    </>
  );
}
