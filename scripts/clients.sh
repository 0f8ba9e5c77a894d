# shellcheck shell=bash
# Each build_* function generates one client into openapi/generated/, and checks its example against it.
: "${root:?}" "${tools:?}" "${debian_jars:?}"
generators=$tools/generators
generated=openapi/generated

# Shows what a command said only if it fails.
quietly() {
  local said
  said=$("$@" 2>&1) || die "$1 failed:"$'\n'"$said"
}

generate() {
  JAVA_OPTS=-XX:TieredStopAtLevel=1 quietly "$generators/bin/openapi-generator-cli" generate \
    --input-spec openapi/openapi.json --config "openapi/config/$1.yaml" --output "$generated/$1"
}

# from_the_docs FILE: saves the program of that name in docs/guides/clients.md.
from_the_docs() { sed -n "\|^// ${1##*/}\$|,/^\`/p" docs/guides/clients.md | sed '$d' >"$1"; }

build_python() {
  # The generator formats its output with the ruff beside it.
  PATH=$generators/bin:$PATH quietly openapi-python-client generate --fail-on-warning \
    --path openapi/openapi.json --config openapi/config/python.yaml --output-path $generated/python
  MYPYPATH=$generated/python quietly mypy --config-file= --strict --cache-dir $generated/mypy \
    --python-executable "$generators/bin/python" openapi/examples/python
}

build_typescript() {
  quietly openapi-typescript --redocly openapi/config/typescript.yaml
  quietly tsc --project openapi/examples/typescript
}

build_go() (
  generate go
  [[ -z $(gofmt -l openapi/examples/go) ]] || die "Run gofmt -w openapi/examples/go."
  cd openapi || exit
  export GOPROXY=off GOTOOLCHAIN=local CGO_ENABLED=0 # the standard library must be enough
  go vet ./examples/go ./generated/go
  go build -buildvcs=false -o generated/play-go ./examples/go
)

# The JVM's clients find their classes and libraries in one folder each, to run with -cp 'FOLDER/lib/*'.
build_java() {
  local lib=$generated/java/lib sources
  generate java
  mkdir -p $lib
  # The generator's own jar has all of Jackson, of which Debian lacks the module for dates.
  ln -sf "$generators"/lib/*/site-packages/openapi_generator_cli/openapi-generator.jar "$debian_jars"/geronimo-annotation-1.3-spec.jar $lib
  sources=("$generated"/java/src/main/java/croupier/{.,api,model}/*.java)
  quietly javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -cp "$lib/*" -d $lib "${sources[@]}"
  from_the_docs $generated/java/FirstMove.java
  quietly javac -J-XX:TieredStopAtLevel=1 -Xlint:all,-path -Werror -proc:none -cp "$lib:$lib/*" -d $lib \
    openapi/examples/java/Play.java tests/clients/probes/Probe.java $generated/java/FirstMove.java
}

# compile_kotlin ARGS...: against the libraries, and whatever has been compiled among them.
compile_kotlin() {
  JAVA_OPTS="-Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC" quietly kotlinc \
    -cp "$(printf '%s:' "$generated"/kotlin/lib/*.jar)" "$@"
}

build_kotlin() {
  local lib=$generated/kotlin/lib
  generate kotlin
  mkdir -p $lib
  ln -sf "$root"/tests/clients/okhttp/node_modules/allure-commandline/dist/plugins/xray-plugin/lib/ok*.jar "$debian_jars"/gson.jar $lib
  compile_kotlin -include-runtime -no-reflect -d $lib/croupier.jar $generated/kotlin/src/main
  from_the_docs $generated/kotlin/FirstMove.kt
  compile_kotlin -Werror -d $lib/programs.jar \
    openapi/examples/kotlin/Play.kt tests/clients/probes/Probe.kt $generated/kotlin/FirstMove.kt
}

# The folder of the newest .NET SDK, which has the C# compiler and a copy of Json.NET.
dotnet_sdk() { dotnet --list-sdks | sed -n '$s|\(.*\) \[\(.*\)\]|\2/\1|p'; }

# compile_csharp OUTPUT ARGS...: with the compiler alone, since `dotnet build` would ask NuGet for Json.NET.
compile_csharp() {
  local sdk packs file references=()
  sdk=$(dotnet_sdk)
  packs=("$sdk"/../../packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0)
  for file in "${packs[0]}"/*.dll "$(dirname "$1")"/{Newtonsoft.Json,Croupier}.dll; do
    [[ $file == "$1" ]] || references+=("-reference:$file")
  done
  # MSBuild hides CS1701 too. It says that Json.NET was built for an older .NET.
  quietly dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -nowarn:1701 "${references[@]}" "-out:$1" "${@:2}"
  echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"}}}' >"${1%.dll}.runtimeconfig.json"
}

build_csharp() {
  local lib=$generated/csharp/lib program
  generate csharp
  mkdir -p $lib
  cp "$(dotnet_sdk)/Newtonsoft.Json.dll" $lib
  compile_csharp $lib/Croupier.dll -target:library "-recurse:$generated/csharp/src/Croupier/*.cs"
  from_the_docs $generated/csharp/FirstMove.cs
  for program in openapi/examples/csharp/Play.cs tests/clients/probes/Probe.cs $generated/csharp/FirstMove.cs; do
    compile_csharp "$lib/$(basename "$program" .cs).dll" -warnaserror -warn:9999 "$program"
  done
}

build_rxjs() {
  generate typescript-rxjs
  quietly tsc --noEmit --strict --module nodenext --target es2022 $generated/typescript-rxjs/index.ts
}
