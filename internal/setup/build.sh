# shellcheck shell=sh disable=SC2154
# The part of install.sh that needs the source. It shares that script's variables and functions.

in_git() { git -C "$root" --git-dir=.git "$@" 2>/dev/null; }

# 'git diff' would rewrite the index. Asking for the patch leaves out a file that was only touched.
is_unedited() { patch=$(in_git diff-index --patch HEAD) && [ -z "$patch" ]; }

version() {
  if in_git describe --tags --always >/dev/null; then
    echo "$(in_git describe --tags --always)$(is_unedited || echo -dirty)"
  else
    # shellcheck disable=SC2016
    exported='$Format:%h$' # git archive fills this in
    case $exported in \$*) echo unknown ;; *) echo "$exported" ;; esac
  fi
}

oldest_go=22 # the minor version in go.mod
get_go="get Go 1.$oldest_go or later from https://go.dev/dl, or install from an archive, which needs none"

# Of the user's Go settings, the build always takes these: where modules come from, where things are
# cached, and the C compiler. It takes GOROOT and GOTOOLCHAIN only if it must. Any other, such as
# GOFLAGS=-mod=vendor, is for their own projects.
honoured='GOPROXY GONOPROXY GOPRIVATE GOSUMDB GONOSUMDB GOINSECURE GOAUTH GOVCS GOPATH GOMODCACHE GOCACHE GOCACHEPROG CC'

forget_other_go_settings() {
  for variable in $(env | LC_ALL=C sed -n -e 's/^\(GO[A-Z0-9]*\)=.*/\1/p' -e 's/^\(C\{0,1\}GO_[A-Z_]*\)=.*/\1/p'); do
    case " GOENV GOROOT $honoured " in *" $variable "*) ;; *) unset "$variable" ;; esac
  done
  export GO111MODULE=on GOWORK=off GOTOOLCHAIN=local
  # A go that was copied out of its tree needs GOROOT. Any other is better off without a stale one.
  if GOROOT='' GOENV=off go env GOROOT >/dev/null 2>&1; then unset GOROOT; else honoured="GOROOT $honoured"; fi
  complaint=$(go env GOROOT 2>&1) || die "go does not start: $complaint"
  # The default CC is that of GOOS, which 'go env -w' may have set to another system.
  GOOS=$(go env GOHOSTOS) GOARCH=$(go env GOHOSTARCH)
  export GOOS GOARCH
  # This also finds those that 'go env -w' saved, before that file is set aside.
  for variable in $honoured; do export "$variable=$(go env "$variable")"; done
  export GOENV=off
}

go_is_recent() {
  minor=$(go version 2>/dev/null | sed -n 's/.* go1\.\([0-9]*\).*/\1/p')
  [ "${minor:-0}" -ge $oldest_go ]
}

choose_go() {
  command -v go >/dev/null || die "Go is missing; $get_go"
  users_toolchain=$(go env GOTOOLCHAIN 2>/dev/null) || true
  forget_other_go_settings
  go_is_recent && return
  too_old=$(go version 2>&1) || true
  export GOTOOLCHAIN="$users_toolchain" # Go 1.21 can fetch a later one, if the user lets it.
  go_is_recent || die "this Go is too old ($too_old); $get_go"
}

can_link() { sh -c "$CC -pthread $1 \"\$0.c\" -o \"\$0\"" "$work/probe" 2>/dev/null; }

# use_toolchain sets up Go and the C compiler for $target, or for this system if that is empty.
use_toolchain() {
  # Under sudo, Go would leave caches of root's in the user's home.
  if [ -n "$(find "${HOME:-}/." -prune ! -user 0 2>/dev/null)" ] && [ "$(id -u)" = 0 ]; then HOME=~root; fi
  cd "$root" || exit
  choose_go
  export CGO_ENABLED=1 GOTMPDIR="$work"
  [ -z "$target" ] || export GOOS="${target%/*}" GOARCH="${target#*/}"
  # SQLite is far slower without -O2. The rest stops it preparing memory pools that so short a process never uses.
  export CGO_CFLAGS='-O2 -DSQLITE_DEFAULT_PCACHE_INITSZ=0 -DSQLITE_DEFAULT_LOOKASIDE=0,0 -DSQLITE_DEFAULT_MEMSTATUS=0'
  if [ "$GOOS" = darwin ] && [ -n "$oldest_macos" ]; then
    # Go's cache ignores MACOSX_DEPLOYMENT_TARGET, so it has to be flags.
    export CGO_CFLAGS="$CGO_CFLAGS -mmacosx-version-min=$oldest_macos" CGO_LDFLAGS="-mmacosx-version-min=$oldest_macos"
  fi

  printf '#include <stdlib.h>\nint main(void) { return 0; }\n' >"$work/probe.c"
  if [ -n "$target" ]; then
    # This runs the C compiler as a build would, without first compiling Go's runtime for that system.
    { can_link '' && go list -trimpath -compiled runtime/cgo >/dev/null 2>&1; } || die "CC, '$CC', cannot build for $target; $compiler_advice"
  else
    can_link '' || die "no working C compiler (tried '$CC'); get one with" \
      "'xcode-select --install' on macOS, 'apt install build-essential' on Debian or Ubuntu, 'dnf install gcc' on Fedora"
    "$work/probe" 2>/dev/null || die "a program built with '$CC' does not run in TMPDIR, ${TMPDIR:-/tmp};" \
      "if that is mounted noexec, set TMPDIR to another folder"
  fi
}

# Without a manifest, Windows can take a program named install or setup for one that needs elevation.
compile_manifest() {
  windres=$(command -v "$(sh -c "$CC -dumpmachine")-windres" || command -v windres) ||
    die "windres is missing; it comes with the compiler's binutils (Debian: binutils-mingw-w64-x86-64)"
  # Resource 1 of type 24 is a program's own manifest.
  echo '1 24 "internal/setup/windows.manifest"' | "$windres" --preprocessor=cat -O coff -o "$1"
}

# build DIR lays out the programs and SKILL.md as an archive has them.
build() (
  use_toolchain
  linker_args='' extras=./contrib/ringer_nudge
  if [ "$GOOS" != darwin ] && can_link -static; then linker_args=-static; fi
  if [ "$GOOS" = windows ]; then
    compile_manifest "$work/manifest.o"
    linker_args="$linker_args \"$work/manifest.o\"" extras=''
  fi
  echo "building   (the first build compiles SQLite, which takes a minute or so)"
  go build -trimpath -buildvcs=false -tags sqlite_omit_load_extension \
    -ldflags "-s -w -X main.version=$(version) -extldflags '$linker_args'" \
    -o "$1/bin/" ./cmd/... ./internal/setup $extras || die "the build failed; nothing was changed"
  cat internal/setup/status_line.sh >"$1/bin/status_line"
  copy_skill_doc "$1"
)
