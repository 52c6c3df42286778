#!/bin/sh
# Builds the programs, and then packages them or hands over to the installer,
# internal/setup. That program judges the options; this picks a route by them.
set -eu

skill=clayworks-lite-nudge

die() {
  printf 'install.sh: %s\n' "$*" >&2
  exit 1
}

# given OPTION ARG... succeeds if OPTION is among the ARGs, and sets $option_value to what follows it.
given() {
  wanted=$1 found=false previous='' option_value=''
  shift
  for arg; do
    [ "$previous" != "$wanted" ] || option_value=$arg
    case $arg in "$wanted") found=true ;; "$wanted"=*) found=true option_value=${arg#*=} ;; esac
    previous=$arg
  done
  $found
}

make_scratch() {
  # With the process id in its name, a later run can tell that it was left behind.
  work=$(mktemp -d "${TMPDIR:-/tmp}/$skill.tmp-$$-XXXXXX" 2>/dev/null) || die "cannot make a folder in TMPDIR, ${TMPDIR:-/tmp}"
  work=$(CDPATH='' cd -- "$work" && pwd)
  # Whatever tool fails, the status is 1. No signal stops the clearing up.
  trap 'status=$?; trap "" HUP INT TERM; rm -rf "$work"; exit $((status != 0))' EXIT
  trap 'exit 1' HUP INT TERM
}

# Where the source is itself a skill's folder, an install has filled in SKILL.md and kept the original beside it.
copy_skill_doc() {
  for doc in SKILL.md .SKILL.template; do [ ! -e "$root/$doc" ] || cat "$root/$doc" >"$1/$doc"; done
}

# refuse_partial_uninstall does as the installer does, since an earlier .setup would remove everything.
refuse_partial_uninstall() {
  for part in --allow --status-line --with-ringer --no-hook; do
    if given $part "$@"; then
      die "--uninstall and $part cannot be combined:" \
        '--uninstall alone removes everything but the alerts; to turn off one part, see "Options" in docs/install.md'
    fi
  done
}

can_build() { (make_scratch && use_toolchain) 2>/dev/null; }

# can_look fails, and leaves the obstacle in $nearest, if something hides what has_no_trace looks for.
can_look() {
  for nearest in "$claude_dir/settings.json" "$installed/SKILL.md" "$installed/scripts"; do
    until [ -e "$nearest" ] || [ -L "$nearest" ]; do nearest=$(dirname -- "$nearest"); done
    if [ -d "$nearest" ]; then [ -x "$nearest" ]; else [ -r "$nearest" ]; fi || return 1
  done
}

# has_no_trace succeeds if $claude_dir has none of the usual signs of an install. It is a shortcut
# that spares a build, and misses some things that the installer finds, such as a project's hook.
has_no_trace() {
  for file in .setup scripts/add_alert scripts/ack_alert scripts/check_alerts scripts/status_line scripts/ringer_nudge; do
    [ ! -e "$installed/$file" ] || return 1
  done
  for leftover in "$installed"/.*."$skill".tmp-* "$installed"/scripts/.*."$skill".tmp-*; do
    [ ! -e "$leftover" ] || return 1
  done
  case $(cat "$claude_dir/settings.json" 2>/dev/null) in *$skill*) return 1 ;; esac
  [ ! -e "$installed/internal/setup" ] || return 0 # A checkout or an archive keeps the next two.
  [ ! -e "$installed/.SKILL.template" ] || return 1
  case $(cat "$installed/SKILL.md" 2>/dev/null) in *scripts/add_alert[!.]*) return 1 ;; esac # Python's has add_alert.py.
}

names_this_source() {
  case $1 in "$skill unknown" | *-dirty) return 1 ;; esac # Trees that differ share such a version.
  [ "$1" = "$skill $(version)" ]
}

# spare_a_build ACTION ARG... ends a --verify or --uninstall if that needs no build. Another version's
# installer may be less careful than this one, so it serves only where nothing can be built.
spare_a_build() {
  action=$1
  shift
  given --claude-dir "$@" || option_value=${CLAUDE_CONFIG_DIR:-\~/.claude}
  case $option_value in # Where this names no folder, the installer says why.
    '' | -*) return 0 ;;
    /*) claude_dir=$option_value ;;
    \~ | \~/*)
      [ -n "${HOME:-}" ] || return 0
      claude_dir=$HOME${option_value#\~}
      ;;
    *) claude_dir=$PWD/$option_value ;;
  esac
  installed=$claude_dir/skills/$skill
  if its_version=$("$installed/.setup" --version 2>/dev/null); then
    if ! names_this_source "$its_version"; then
      can_build && return
    fi
    exec "$installed/.setup" "$@"
  elif ! can_look; then
    can_build || die "cannot read $nearest"
  elif has_no_trace; then
    for arg; do # Any other option is for the installer to judge.
      case $arg in "--$action" | --dry-run | --claude-dir | --claude-dir=* | "$option_value") ;; *) return 0 ;; esac
    done
    [ "$action" = uninstall ] || die "not installed in $claude_dir"
    printf 'not installed in %s\n' "$claude_dir"
    exit
  fi
}

script=$0
while [ -L "$script" ]; do
  link=$(readlink -- "$script")
  case $link in /*) script=$link ;; *) script=$(dirname -- "$script")/$link ;; esac
done
root=$(CDPATH='' cd -P -- "$(dirname -- "$script")" && pwd)
# Piped to sh, or copied alone, this would take some project's folder for its own.
case $(cat "$root/internal/setup/package.sh" 2>/dev/null) in
  *$skill*) ;;
  *) die "this needs its clone or its unpacked archive, and $root is neither; run the install.sh that is in one" ;;
esac
target='' compiler_advice='' oldest_macos='' # Only --package sets these.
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
  refuse_partial_uninstall "$@"
  spare_a_build uninstall "$@"
elif given --verify "$@"; then
  spare_a_build verify "$@"
fi

make_scratch
if given --package "$@"; then
  # shellcheck source=internal/setup/package.sh
  . "$root/internal/setup/package.sh"
  package "$@"
else
  build "$work"
  trap : HUP INT TERM # From here on, the installer decides what a signal means for the status.
  "$work/bin/setup" "$@"
fi
