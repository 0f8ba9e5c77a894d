# shellcheck shell=bash
# Each need_* function returns at once when its tool is there. Sourced by ./run, which sets $root.
: "${root:?}"
tools=$root/.tools
venv=$root/.venv
pythons=(python3 python3.14 python3.13 python3.12 python3.11 python)
PATH=$venv/bin:$tools/bin:$root/node_modules/.bin:$PATH:/usr/sbin

have() { command -v "$1" >/dev/null; }
say() { echo "run: $*" >&2; }
die() {
  say "$*"
  exit 1
}

make_venv() {
  local python
  for python in "${pythons[@]}"; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$python" -m venv --clear "$1" >/dev/null || {
        rm -rf "$1"
        die "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
      }
      return
    fi
  done
  die "Install Python 3.11 or later."
}

# use_python PROGRAM: from here on, need_python uses that Python, in a virtual environment of its own.
use_python() {
  local build
  build=$("$1" -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable, sys.version)' 2>/dev/null) ||
    die "$1 is not a Python of version 3.11 or later."
  pythons=("$1")
  venv=$tools/python-$(cksum <<<"$build" | cut -d' ' -f1)
  PATH=$venv/bin:$PATH
}

# need_python serve|dev|long: the virtual environment, with those pins and this checkout installed in it.
need_python() {
  local pins=$root/requirements/$1.txt wanted
  wanted="$root $(cat "$pins" "$root/pyproject.toml" | cksum)"
  [[ -x $venv/bin/python && $(cat "$venv/$1.stamp" 2>/dev/null) == "$wanted" ]] && return
  say "installing Python packages into ${venv#"$root"/}"
  # A virtual environment does not survive a move of the checkout.
  [[ -x $venv/bin/python && $(cat "$venv/root.stamp" 2>/dev/null) == "$root" ]] || make_venv "$venv"
  echo "$root" >"$venv/root.stamp"
  "$venv/bin/python" -m pip install -qq --disable-pip-version-check --no-deps -r "$pins" -e "$root" >&2
  echo "$wanted" >"$venv/$1.stamp"
  hash -r
}

# from_conda SPEC PROGRAM...: installs from conda-forge under .tools, and puts those programs on PATH.
from_conda() {
  local conda prefix=$tools/$2 program
  for conda in micromamba mamba conda; do
    have "$conda" || continue
    say "installing $1 from conda-forge"
    rm -rf "$prefix"
    "$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2 || continue
    mkdir -p "$tools/bin"
    for program in "${@:2}"; do ln -sf "../$2/bin/$program" "$tools/bin/$program"; done
    hash -r
    return
  done
  return 1
}

from_apt() {
  have apt-get || return 1
  local sudo=()
  if ((EUID != 0)); then
    have sudo || return 1
    sudo=(sudo)
  fi
  say "installing $* with apt"
  "${sudo[@]}" apt-get update -qq >&2 &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

from_brew() { have brew && say "installing $* with Homebrew" && brew install --quiet "$@" >&2; }

redis_is_recent() { [[ $(redis-server --version 2>/dev/null) =~ v=([0-9]+) ]] && ((BASH_REMATCH[1] >= 7)); }

need_redis() {
  redis_is_recent && return
  from_conda 'redis-server>=7' redis-server redis-cli || from_apt redis-server || from_brew redis || true
  redis_is_recent || die "Install Redis 7 or later, so that redis-server is on your PATH."
}

need_valkey() { have valkey-server || from_conda valkey-server valkey-server || from_apt valkey-server || from_brew valkey || die "Install Valkey."; }
need_nginx() { have nginx || from_apt nginx-light || from_brew nginx || die "Install nginx."; }
need_go() { have go || from_conda go-nocgo go gofmt || from_apt golang-go || from_brew go || die "Install Go."; }
need_java() { java -version 2>/dev/null || from_conda openjdk java || from_apt default-jre-headless || die "Install Java 11 or later."; }
need_jdk() { [[ $(javac -version 2>&1) =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17)) || from_conda openjdk java javac || from_apt default-jdk-headless || die "Install a JDK, 17 or later."; }

need_kotlin() {
  have kotlinc && return
  from_conda 'kotlin>=2.2' kotlinc || die "Install Kotlin 2.2 or later."
  ln -sf ../kotlinc/libexec/kotlin/bin/kotlinc "$tools/bin/kotlinc" # the one in bin needs conda's variables
}

debian_jars=/usr/share/java
need_jars() {
  [[ -e $debian_jars/gson.jar && -e $debian_jars/geronimo-annotation-1.3-spec.jar ]] ||
    from_apt libgoogle-gson-java libgeronimo-annotation-1.3-spec-java ||
    die "The Java and Kotlin clients are built with libraries from Debian or Ubuntu."
}

need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 # so that it needs no ICU
  [[ $(dotnet --version 2>/dev/null) == 10.* ]] && return
  from_conda dotnet-sdk=10 dotnet || die "Install the .NET 10 SDK."
  ln -sf ../dotnet/lib/dotnet/dotnet "$tools/bin/dotnet" # this package has nothing in bin
}

need_chromium() {
  have chromium-headless-shell || from_apt chromium-headless-shell fonts-dejavu-core ||
    have chromium || have chromium-browser || have google-chrome || from_apt chromium fonts-dejavu-core || die "Install Chromium."
}

need_firefox() { have firefox-esr || have firefox || from_apt firefox-esr || from_conda firefox firefox || die "Install Firefox."; }

# Only Debian and its kin package WebKit's driver. Elsewhere its tests are skipped.
need_webkit() {
  have apt-get || return 0
  { have WebKitWebDriver && have Xvfb; } || from_apt webkit2gtk-driver xvfb || die "Install webkit2gtk-driver and xvfb."
}

node_is_recent() { [[ $(node --version 2>/dev/null) =~ ^v([0-9]+) ]] && ((BASH_REMATCH[1] >= 20)); }

need_node() {
  node_is_recent && return
  from_conda 'nodejs>=22' node npm npx || from_apt nodejs npm || from_brew node || true
  node_is_recent || die "Install Node.js 20 or later."
}

# need_node_packages FOLDER: what that folder's lock file pins.
need_node_packages() {
  need_node
  cmp -s "$1/package-lock.json" "$1/node_modules/installed.stamp" && return
  say "installing Node packages into $1/node_modules"
  npm ci --prefix "$1" --silent --no-audit --no-fund >&2
  cp "$1/package-lock.json" "$1/node_modules/installed.stamp"
}
