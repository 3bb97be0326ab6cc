# shellcheck shell=bash
# What every script starts from. It sets $root, the top of the repository.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf '%s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null; }

# build_plain FILE [FLAG...] builds the program that needs no cgo and shows the launcher in a browser.
build_plain() {
  CGO_ENABLED=0 go -C "$root" build -o "$1" "${@:2}" .
}

# build_desktop FILE builds the program with a window, for $GOOS or this system.
build_desktop() {
  case $(go env GOOS) in
    windows) build_plain "$1" -tags desktop,production -ldflags '-H windowsgui' ;;
    darwin) CGO_ENABLED=1 CGO_LDFLAGS='-framework UniformTypeIdentifiers' go -C "$root" build -tags desktop,production -o "$1" . ;;
    *) CGO_ENABLED=1 go -C "$root" build -tags desktop,production,webkit2_41 -o "$1" . ;;
  esac
}

# isolated COMMAND... runs a command where loopback is the only network, so that
# no test can announce itself on a real one. Without namespaces it just runs it.
isolated() {
  local enter=(unshare --net)
  [[ $EUID == 0 ]] || enter+=(--map-current-user --keep-caps)
  if "${enter[@]}" ip link set lo up 2>/dev/null; then
    "${enter[@]}" bash -c 'ip link set lo up && exec "$@"' isolated "$@"
  else
    say "No network namespace can be made here; the tests keep to loopback by themselves."
    "$@"
  fi
}
