# shellcheck shell=bash
# Generates the clients, checks the examples against them, and runs the tests marked sdks. Sourced by ./run.
: "${root:?}" "${tools:?}"
generators=$tools/generators
generated=openapi/generated

need_generators() {
  local wanted
  wanted="$root $(cksum <requirements/sdks.txt)"
  [[ $(cat "$generators/installed.stamp" 2>/dev/null) == "$wanted" ]] && return
  say "installing the generators into .tools/generators"
  make_venv "$generators"
  "$generators/bin/python" -m pip install -qq --disable-pip-version-check --no-deps -r requirements/sdks.txt >&2
  echo "$wanted" >"$generators/installed.stamp"
}

# Shows what a command said only if it fails.
quietly() {
  local said
  said=$("$@" 2>&1) || die "$1 failed:"$'\n'"$said"
}

need_python dev
need_generators
need_node_packages .
need_go
need_java
for program in curl jq; do
  have $program || from_conda $program $program || from_apt $program || from_brew $program || die "Install $program."
done
rm -rf $generated
mkdir -p $generated

say "Python"
# The generator formats its output with the ruff beside it.
PATH=$generators/bin:$PATH quietly openapi-python-client generate --fail-on-warning \
  --path openapi/openapi.json --config openapi/config/python.yaml --output-path $generated/python
MYPYPATH=$generated/python quietly mypy --config-file= --strict --cache-dir $generated/mypy \
  --python-executable "$generators/bin/python" openapi/examples/python

say "TypeScript"
quietly openapi-typescript --redocly openapi/config/typescript.yaml
quietly tsc --project openapi/examples/typescript

say "Go"
quietly "$generators/bin/openapi-generator-cli" generate \
  --input-spec openapi/openapi.json --config openapi/config/go.yaml --output $generated/go
[[ -z $(gofmt -l openapi/examples/go) ]] || die "Run gofmt -w openapi/examples/go."
(
  cd openapi || exit
  export GOPROXY=off GOTOOLCHAIN=local CGO_ENABLED=0 # the standard library must be enough
  go vet ./examples/go ./generated/go
  go build -buildvcs=false -o generated/play-go ./examples/go
)

marked sdks -n 2 --dist worksteal "$@"
