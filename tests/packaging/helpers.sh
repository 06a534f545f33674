#!/usr/bin/env bash
# Shared by the tests that work as a user would, in a folder outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export checkout
work=$(mktemp -d "${TMPDIR:-/tmp}/galley test.XXXXXX")
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

# quietly COMMAND... shows the output only on failure.
quietly() {
  "$@" >"$work/log" 2>&1 || { cat "$work/log" && fail "$*"; }
}

# fails_with TEXT COMMAND...
fails_with() {
  local text=$1
  shift
  if "$@" >"$work/log" 2>&1; then fail "this passed: $*"; fi
  grep -qF -- "$text" "$work/log" || { cat "$work/log" && fail "no '$text' from: $*"; }
}

# builds_a_book GALLEY
builds_a_book() {
  rm -rf "$work/book"
  quietly "$1" init "$work/book"
  quietly "$1" build "$work/book"
  grep -q '<svg' "$work/book/_book/01-savings.html" || fail "the page has no chart"
  sed -i 's/rate = 0.05/rate = 0.06/' "$work/book/chapters/01-savings.md"
  fails_with claim-mismatch "$1" check "$work/book"
}

# serves_a_book GALLEY
serves_a_book() {
  mkdir -p "$work/served/chapters"
  echo '# Page' >"$work/served/chapters/page.md"
  timeout 3 "$1" serve "$work/served" --port 0 >"$work/log" 2>&1 || true
  grep -q 'serving at' "$work/log" || { cat "$work/log" && fail "$1 serves no preview"; }
}
