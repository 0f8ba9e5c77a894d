#!/usr/bin/env bash
# Installs one part of an unpacked release, with that release's own scripts and pins.
# Usage: install.sh FOLDER server|clients
set -euo pipefail
root=$1
cd "$root"
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

case $2 in
server)
  need_python serve
  ;;
clients)
  # Its sdks.sh also type-checks and tests the clients, which would take all of its development tools.
  need_python() { :; }
  mypy() { :; }
  marked() { :; }
  # shellcheck source=scripts/sdks.sh
  source scripts/sdks.sh
  ;;
esac
