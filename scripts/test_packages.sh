#!/bin/sh
# Gets what the tests need from the system: Chromium, pdfLaTeX, GHDL and the OSU standard cells.
set -eu
cells=.venv/osu018

is_root() { [ "$(id -u)" = 0 ]; }
has() { command -v "$1" >/dev/null; }
has_chromium() { has "${CHROMIUM:-chromium}" || has chromium-browser || has google-chrome; }

missing=
has_chromium || missing="$missing chromium"
has ghdl || missing="$missing ghdl"
has pdftotext || missing="$missing poppler-utils"
kpsewhich booktabs.sty >/dev/null 2>&1 || missing="$missing texlive-latex-recommended"

if [ -n "$missing" ] && is_root && grep -qx ID=debian /etc/os-release; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
elif [ -n "$missing" ]; then
  has_chromium || .venv/bin/playwright install chromium
  echo "Tests that need these Debian packages may be skipped:$missing" >&2
fi

# Unpacked, not installed: that needs no root, and none of the tools that the package depends on.
if [ ! -d "$cells/usr" ] && has apt-get; then
  if is_root; then apt-get update -qq; fi
  mkdir -p "$cells"
  (cd "$cells" && apt-get download -qq qflow-tech-osu018 && dpkg --extract ./*.deb .) ||
    echo "No OSU cell library: its tests will be skipped." >&2
fi
