#!/bin/sh
# Gets what the tests need from the system: Chromium, and Debian's OSU standard cells.
set -eu
cells=.venv/osu018

is_root() { [ "$(id -u)" = 0 ]; }
has() { command -v "$1" >/dev/null; }

if ! has "${CHROMIUM:-chromium}" && ! has chromium-browser && ! has google-chrome; then
  if is_root && grep -qx ID=debian /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
  else
    .venv/bin/playwright install chromium
  fi
fi

# Unpacked, not installed: that needs no root, and none of the tools that the package depends on.
if [ ! -d "$cells/usr" ] && has apt-get; then
  if is_root; then apt-get update -qq; fi
  mkdir -p "$cells"
  (cd "$cells" && apt-get download -qq qflow-tech-osu018 && dpkg --extract ./*.deb .) ||
    echo "No OSU cell library: its tests will be skipped." >&2
fi
