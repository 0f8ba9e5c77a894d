#!/usr/bin/env bash
# Installs one part of an unpacked release, with that release's own scripts and pins.
# Usage: install.sh FOLDER server|clients|first-moves
set -euo pipefail

if [[ $2 == clients ]]; then
  # Into this checkout's .tools, which is on the tests' PATH and is shared with ./run sdks.
  root=$PWD
  # shellcheck source=scripts/setup.sh
  source scripts/setup.sh
  need_jdk
  need_kotlin
  need_dotnet
fi

root=$1
cd "$root"
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

# from_the_guide HEADING LANGUAGE: the first block in that language under that heading of docs/clients.md.
from_the_guide() {
  awk -v heading="## $1" -v fence="\`\`\`$2" \
    'copying && /^```/ {exit} copying; $0 == heading {found = 1} found && $0 == fence {copying = 1}' \
    "$root/docs/clients.md"
}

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
first-moves)
  # The guide's programs in Java, Kotlin and C# are built with the clients. These are the rest.
  rm -rf openapi/generated/first
  mkdir openapi/generated/first
  cd openapi/generated/first
  from_the_guide Python python >first_move.py
  from_the_guide Shell sh >move.sh

  from_the_guide TypeScript ts >first-move.mts
  cp ../typescript/croupier.d.ts .
  (cd "$root" && tsc --strict --module nodenext --target es2022 "$OLDPWD/first-move.mts" >&2)

  from_the_guide Go go >main.go
  cp -R ../go croupier
  cp ../../go.mod .
  GOPROXY=off GOTOOLCHAIN=local CGO_ENABLED=0 go build -buildvcs=false -o party .
  ;;
esac
