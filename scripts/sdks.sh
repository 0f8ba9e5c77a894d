# shellcheck shell=bash
# Generates the clients, checks the examples against them, and runs the tests marked sdks. Sourced by ./run.
: "${root:?}" "${tools:?}"
# shellcheck source=scripts/clients.sh
source scripts/clients.sh

need_generators() {
  local wanted
  wanted="$root $(cksum <requirements/sdks.txt)"
  [[ $(cat "$generators/installed.stamp" 2>/dev/null) == "$wanted" ]] && return
  say "installing the generators into .tools/generators"
  make_venv "$generators"
  "$generators/bin/python" -m pip install -qq --disable-pip-version-check --no-deps -r requirements/sdks.txt >&2
  echo "$wanted" >"$generators/installed.stamp"
}

need_python dev
need_generators
need_node_packages .
need_go
need_jdk
need_jars
need_node_packages tests/clients/okhttp
need_kotlin
need_dotnet
for program in curl jq; do
  have $program || from_conda $program $program || from_apt $program || from_brew $program || die "Install $program."
done
rm -rf $generated
mkdir -p $generated

build() {
  local client
  for client in "$@"; do
    say "building the $client client"
    "build_$client"
  done
}

build kotlin & # the slowest by far
build python typescript go java csharp rxjs
wait $!

marked sdks -n 2 --dist worksteal "$@"
