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

# Where the source is itself a skill's folder, an install has filled in SKILL.md and kept the original beside it.
copy_skill_doc() {
  for doc in SKILL.md .SKILL.template; do [ ! -e "$root/$doc" ] || cat "$root/$doc" >"$1/$doc"; done
}

can_build() { (make_scratch && use_toolchain) 2>/dev/null; }

# hand_to_installed ACTION ARG... spares --verify and --uninstall a build. Another version's
# installer may be less careful than this one, so it serves only where nothing can be built.
hand_to_installed() {
  action=$1
  shift
  given --claude-dir "$@" || value=${CLAUDE_CONFIG_DIR:-\~/.claude}
  case $value in \~ | \~/*) value=${HOME:-}${value#\~} ;; esac
  installed=$value/skills/$skill
  if its_version=$("$installed/.setup" --version 2>/dev/null); then
    if [ "$its_version" != "$skill $(version)" ] || [ "$its_version" = "$skill unknown" ]; then
      can_build && return
    fi
    exec "$installed/.setup" "$@"
  elif [ -x "$installed/.setup" ] && ! can_build; then
    # The one from commit 37c77e9 takes other arguments.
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
# shellcheck source=internal/setup/build.sh
[ ! -e "$root/go.mod" ] || . "$root/internal/setup/build.sh"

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
