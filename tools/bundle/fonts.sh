#!/bin/sh
# On Debian or Ubuntu: unpack Lato and Vollkorn into $1, for `run.py bundle --debian` on another system.
set -eu
packages=$(mktemp -d)
trap 'rm -rf "$packages"' EXIT
(cd "$packages" && apt-get download -qq fonts-lato fonts-vollkorn)
for package in "$packages"/*.deb; do
  dpkg-deb -x "$package" "$1"
done
