#!/bin/sh
# Builds the programs, and then packages them or hands over to the installer,
# internal/setup. That program judges the options; this only picks a route by them.
set -eu

skill=clayworks-lite-nudge

die() {
  printf 'install.sh: %s\n' "$*" >&2
  exit 1
}

# given OPTION ARG... succeeds if OPTION is among the ARGs, and sets $value to what follows it.
given() {
  wanted=$1 found=false previous='' value=''
  shift
  for arg; do
    [ "$previous" != "$wanted" ] || value=$arg
    case $arg in "$wanted") found=true ;; "$wanted"=*) found=true value=${arg#*=} ;; esac
    previous=$arg
  done
  $found
}

make_scratch() {
  # With the process id in its name, a later run can tell that it was left behind.
  work=$(mktemp -d "${TMPDIR:-/tmp}/$skill.tmp-$$-XXXXXX" 2>/dev/null) || die "cannot make a folder in TMPDIR, ${TMPDIR:-/tmp}"
  work=$(CDPATH='' cd -- "$work" && pwd)
  # Whatever tool fails, the status is 1.
  trap 'status=$?; rm -rf "$work"; exit $((status != 0))' EXIT
  trap 'exit 1' HUP INT TERM
}

in_git() { git --no-optional-locks -C "$root" --git-dir=.git "$@" 2>/dev/null; }

version() {
  if in_git describe --tags --always >/dev/null; then
    echo "$(in_git describe --tags --always)$(in_git diff --quiet HEAD || echo -dirty)"
  else
    # shellcheck disable=SC2016
    exported='$Format:%h$' # git archive fills this in
    case $exported in \$*) echo unknown ;; *) echo "$exported" ;; esac
  fi
}

links() { sh -c "$(go env CC) -pthread $1 \"\$0.c\" -o \"\$0\"" "$work/probe" 2>/dev/null; }

# use_toolchain sets up Go and the C compiler for $target, or for this system if that is empty.
use_toolchain() {
  command -v go >/dev/null || die "Go is missing; get 1.22 or later from https://go.dev/dl or your package manager"
  # Under sudo, Go would leave caches of root's in the user's home.
  if [ -n "$(find "${HOME:-}/." -prune ! -user 0 2>/dev/null)" ] && [ "$(id -u)" = 0 ]; then HOME=~root; fi
  cd "$root"
  unset GOOS GOARCH
  export CGO_ENABLED=1 GOWORK=off GOTMPDIR="$work"
  [ -z "$target" ] || export GOOS="${target%/*}" GOARCH="${target#*/}"
  # SQLite is far slower without -O2, which a CGO_CFLAGS of the user's may lack.
  # The rest stops it preparing memory pools that so short a process never uses.
  CGO_CFLAGS="$(go env CGO_CFLAGS) -O2 -DSQLITE_DEFAULT_PCACHE_INITSZ=0 -DSQLITE_DEFAULT_LOOKASIDE=0,0 -DSQLITE_DEFAULT_MEMSTATUS=0"
  export CGO_CFLAGS

  printf '#include <stdlib.h>\nint main(void) { return 0; }\n' >"$work/probe.c"
  if [ -n "$target" ]; then
    { links '' && go build -trimpath runtime/cgo 2>/dev/null; } || die "CC, '$(go env CC)', cannot build for $target; $compiler"
  else
    links '' || die "no working C compiler (tried '$(go env CC)'); get one with" \
      "'xcode-select --install' on macOS, 'apt install build-essential' on Debian or Ubuntu, 'dnf install gcc' on Fedora"
    "$work/probe" 2>/dev/null || die "a program built with '$(go env CC)' does not run in TMPDIR, ${TMPDIR:-/tmp};" \
      "if that is mounted noexec, set TMPDIR to another folder"
  fi
}

# Where the source is itself a skill's folder, an install has filled in SKILL.md and kept the original beside it.
copy_skill_doc() {
  for doc in SKILL.md .SKILL.template; do [ ! -e "$root/$doc" ] || cat "$root/$doc" >"$1/$doc"; done
}

# build DIR lays out the programs and SKILL.md as an archive has them.
build() (
  use_toolchain
  ldflags="-s -w -X main.version=$(version)"
  if [ "$(go env GOOS)" != darwin ] && links -static; then ldflags="$ldflags -extldflags -static"; fi
  extras=./contrib/ringer_nudge
  [ "$(go env GOOS)" != windows ] || extras=''
  echo "building   (the first build compiles SQLite, which takes a minute or so)"
  go build -trimpath -buildvcs=false -tags sqlite_omit_load_extension -ldflags "$ldflags" \
    -o "$1/bin/" ./cmd/... ./internal/setup $extras || die "the build failed; nothing was changed"
  cat internal/setup/status_line.sh >"$1/bin/status_line"
  copy_skill_doc "$1"
)

# hand_to_installed ACTION ARG... spares --verify and --uninstall a build, if it can.
hand_to_installed() {
  action=$1
  shift
  given --claude-dir "$@" || value=${CLAUDE_CONFIG_DIR:-\~/.claude}
  case $value in \~ | \~/*) value=${HOME:-}${value#\~} ;; esac
  installed=$value/skills/$skill
  if "$installed/.setup" --version >/dev/null 2>&1; then
    exec "$installed/.setup" "$@"
  elif [ -x "$installed/.setup" ] && ! (make_scratch && use_toolchain) 2>/dev/null; then
    # The one from commit 37c77e9 checks less and takes other arguments, so it is the last resort.
    for arg; do
      shift
      [ "$arg" = "--$action" ] || set -- "$@" "$arg"
    done
    exec "$installed/.setup" --skill "$root/SKILL.md" "$@" --claude-dir "$value" "$action"
  elif [ "$action" = verify ] && [ ! -e "$installed/scripts/check_alerts" ]; then
    die "not installed: there is no $installed/scripts/check_alerts; run install.sh without --verify"
  fi
}

script=$0
while [ -L "$script" ]; do
  link=$(readlink -- "$script")
  case $link in /*) script=$link ;; *) script=$(dirname -- "$script")/$link ;; esac
done
root=$(CDPATH='' cd -P -- "$(dirname -- "$script")" && pwd)
target='' compiler=''

if [ ! -e "$root/go.mod" ]; then
  "$root/bin/setup" --version >/dev/null 2>&1 ||
    die "the programs in $root/bin do not run here; use an archive made for this system, in a folder not mounted noexec." \
      "If macOS has quarantined the download, run 'xattr -dr com.apple.quarantine .' in $root"
  if ! given --package "$@" || given --help "$@" || given -h "$@"; then exec "$root/bin/setup" "$@"; fi
elif given --help "$@" || given -h "$@"; then
  exec cat "$root/internal/setup/usage.txt"
elif [ "$*" = --version ]; then
  echo "$skill $(version)"
  exit
elif given --uninstall "$@"; then
  hand_to_installed uninstall "$@"
elif given --verify "$@"; then
  hand_to_installed verify "$@"
fi

make_scratch
if given --package "$@"; then
  # shellcheck source=internal/setup/package.sh
  . "$root/internal/setup/package.sh"
  package "$@"
else
  build "$work"
  "$work/bin/setup" "$@"
fi
