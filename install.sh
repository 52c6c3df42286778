#!/usr/bin/env bash
# Builds the programs, then lets internal/setup work on the Claude folder.
# Keep it valid for bash 3.2, which macOS ships.
set -euo pipefail

usage() {
  cat <<'EOF'
Usage: install.sh [options]

Installs the clayworks-lite-nudge skill and its hook, or upgrades them.

  --claude-dir DIR  the Claude folder (default: $CLAUDE_CONFIG_DIR, else ~/.claude)
  --dry-run         say what would be done, and change nothing
  --no-hook         install the files, but wire no hook
  --allow           let Claude run add_alert and ack_alert without asking
  --with-ringer     also install ringer_nudge, which nudges on activity

Instead of installing:
  --verify          check that nudges can fire; exit 1 if not
  --uninstall       remove the skill and its settings, but keep the alerts
  --package         write an archive that installs without Go, into this folder
  --help            show this text
EOF
}

die() {
  printf 'install.sh: %s\n' "$*" >&2
  exit 1
}

skill=clayworks-lite-nudge
source_dir=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
claude_dir=${CLAUDE_CONFIG_DIR:-${HOME:+$HOME/.claude}}
action=install
flags=(--skill "$source_dir/SKILL.md")
dry_run=false

while [ $# -gt 0 ]; do
  case $1 in
    --claude-dir)
      case ${2:-} in '' | -*) die "--claude-dir needs a folder" ;; esac
      claude_dir=$2
      shift
      ;;
    --claude-dir=*) claude_dir=${1#*=} ;;
    --dry-run) dry_run=true ;;
    --no-hook | --allow | --with-ringer) flags+=("$1") ;;
    --verify | --uninstall | --package)
      [ "$action" = install ] || [ "--$action" = "$1" ] || die "--$action and $1 cannot be combined"
      action=${1#--}
      ;;
    -h | --help) usage && exit ;;
    *) die "unknown option '$1'; see --help" ;;
  esac
  shift
done

# After = or in quotes, the user's shell leaves a tilde unexpanded.
case $claude_dir in \~ | \~/*) claude_dir=${HOME:?}${claude_dir#\~} ;; esac
[ -n "$claude_dir" ] || [ "$action" = package ] || die "no Claude folder; set HOME or give --claude-dir DIR"

work=$(mktemp -d "${TMPDIR:-/tmp}/nudge-install.XXXXXX")
work=$(CDPATH='' cd -- "$work" && pwd)
# Whatever tool fails, the status is 1.
trap 'status=$?; rm -rf "$work"; exit $((status != 0))' EXIT

build() (
  command -v go >/dev/null ||
    die "Go is missing; get 1.22 or later from https://go.dev/dl or your package manager"
  cd "$source_dir"
  unset GOOS GOARCH
  export CGO_ENABLED=1 GOWORK=off
  # SQLite is far slower without -O2, which a CGO_CFLAGS of the user's may lack.
  # The rest stops it preparing memory pools that so short a process never uses.
  CGO_CFLAGS="$(go env CGO_CFLAGS) -O2 -DSQLITE_DEFAULT_PCACHE_INITSZ=0 -DSQLITE_DEFAULT_LOOKASIDE=0,0 -DSQLITE_DEFAULT_MEMSTATUS=0"
  export CGO_CFLAGS

  links() {
    printf '#include <stdlib.h>\nint main(void) { return 0; }\n' >"$work/probe.c"
    sh -c "$(go env CC) -pthread $1 \"\$0.c\" -o \"\$0\"" "$work/probe" 2>/dev/null
  }
  links '' || die "no working C compiler (tried '$(go env CC)'); get one with" \
    "'xcode-select --install' on macOS, 'apt install build-essential' on Debian or Ubuntu, 'dnf install gcc' on Fedora"
  ldflags='-s -w'
  if [ "$(uname -s)" = Linux ] && links -static; then
    ldflags="$ldflags -extldflags -static"
  fi

  echo "building   (the first build compiles SQLite, which takes a minute or so)"
  go build -trimpath -buildvcs=false -tags sqlite_omit_load_extension -ldflags "$ldflags" \
    -o "$work/bin/" ./cmd/... ./contrib/ringer_nudge ./internal/setup || die "the build failed; nothing was changed"
)

package() {
  local name checksum=(shasum -a 256)
  name=$skill-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
  "$helper" --binaries "$binaries" self-test
  if $dry_run; then
    echo "Dry run: would write $PWD/$name.tar.gz and its checksum."
    return
  fi
  mkdir "$work/$name"
  cp -R "$binaries" "$source_dir"/{install.sh,SKILL.md,README.md,docs} "$work/$name"
  COPYFILE_DISABLE=1 tar -czf "$work/$name.tar.gz" -C "$work" "$name"
  if command -v sha256sum >/dev/null; then checksum=(sha256sum); fi
  (cd "$work" && "${checksum[@]}" "$name.tar.gz" >"$name.tar.gz.sha256")
  mv -f "$work/$name.tar.gz" "$work/$name.tar.gz.sha256" .
  printf 'wrote      %s\n' "$PWD/$name.tar.gz" "$PWD/$name.tar.gz.sha256"
}

# An install keeps a copy of the helper, so that checking or removing it needs no build.
installed=$claude_dir/skills/$skill
binaries=$work/bin
helper=$binaries/setup
if [ ! -e "$source_dir/go.mod" ]; then
  binaries=$source_dir/bin
  helper=$binaries/setup
  "$helper" --binaries "$binaries" self-test >/dev/null ||
    die "the programs in $binaries do not run here; use an archive made for this system, or the source"
elif [[ $action = verify || $action = uninstall ]] && [ -x "$installed/.setup" ]; then
  helper=$installed/.setup
elif [ "$action" = verify ] && [ ! -e "$installed/scripts/check_alerts" ]; then
  die "not installed: there is no $installed/scripts/check_alerts; run install.sh without --verify"
else
  build
fi

if [ "$action" = package ]; then
  package
else
  "$helper" "${flags[@]}" --dry-run="$dry_run" --claude-dir "$claude_dir" --binaries "$binaries" "$action"
fi
