# shellcheck shell=sh disable=SC2154,SC2034
# The part of install.sh that writes an archive. It shares that script's variables and functions.
# A clone and an archive both have this file, so install.sh knows them by finding this name here: clayworks-lite-nudge

# choose_target sets $system, as uname would name it there, and $compiler_advice.
choose_target() {
  case $target in
    linux/amd64) system=linux-x86_64 compiler_advice="set CC=musl-gcc, or x86_64-linux-gnu-gcc from another CPU (Debian: musl-tools, gcc-x86-64-linux-gnu)" ;;
    linux/arm64) system=linux-aarch64 compiler_advice="set CC=aarch64-linux-gnu-gcc (Debian: gcc-aarch64-linux-gnu and libc6-dev-arm64-cross)" ;;
    windows/amd64) system=windows-x86_64 compiler_advice="set CC=x86_64-w64-mingw32-gcc (Debian: gcc-mingw-w64-x86-64-win32)" ;;
    darwin/arm64) system=darwin-arm64 compiler_advice="build on a Mac, with the clang of 'xcode-select --install'" ;;
    darwin/amd64) system=darwin-x86_64 compiler_advice="build on a Mac, with the clang of 'xcode-select --install'" ;;
    *) die "--target '$target' is not one of linux/amd64, linux/arm64, darwin/amd64, darwin/arm64 and windows/amd64" ;;
  esac
  [ -e "$root/go.mod" ] || die "--target needs the source, not an archive"
}

# notices_of FILE lists the licence files of the system package that holds FILE.
notices_of() {
  if owner=$(dpkg -S "$1" 2>/dev/null); then
    copyright=/usr/share/doc/${owner%%[:,]*}/copyright
    echo "$copyright"
    LC_ALL=C grep -o '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$copyright" | sort -u
  else
    rpm -qf --licensefiles "$1" 2>/dev/null
  fi
}

# add_notice NAME joins the files listed on stdin into NAME.txt.
add_notice() {
  while IFS= read -r file; do [ ! -f "$file" ] || cat "$file"; done >"$notices/$1.txt"
  [ -s "$notices/$1.txt" ] && return
  rm "$notices/$1.txt"
  echo "warning    found no licence notice for $1; add it to licenses/ before you hand the archive on"
}

gather_notices() (
  notices=$1
  mkdir "$notices"
  use_toolchain
  go list -m -f '{{.Dir}}/LICENSE' github.com/mattn/go-sqlite3 | add_notice go-sqlite3
  # Homebrew moves Go's up a level, and Linux systems keep it with their package.
  goroot=$(go env GOROOT)
  { ls "$goroot/LICENSE" || ls "$goroot/../LICENSE" || notices_of "$(realpath "$goroot/bin/go")"; } 2>/dev/null | add_notice go
  # On macOS the C library is the system's, and no part of it is linked in.
  if [ "$GOOS" != darwin ]; then
    header=$(sh -c "$CC -M \"\$0\"" "$work/probe.c" | tr ' ' '\n' | grep -m 1 '/stdlib\.h$') || true
    notices_of "$(realpath "$header" 2>/dev/null)" | add_notice c-library
  fi
)

package() {
  system=$(uname -s | LC_ALL=C tr '[:upper:]' '[:lower:]')-$(uname -m) extension=tar.gz
  oldest_macos=13.0 # Otherwise a Mac archive would refuse any version before its builder's.
  if given --target "$@"; then
    target=$option_value
    choose_target
    # The installer, which judges the options, may not run on this system.
    for arg; do
      case $arg in --package | --dry-run | --target | --target=* | "$target") ;; *) die "--target and $arg cannot be combined" ;; esac
    done
  fi
  if [ "$target" = windows/amd64 ]; then
    extension=zip
    (use_toolchain) # A wrong compiler is the likelier fault, so it is named first.
    command -v zip >/dev/null || die "zip is missing; get it from your package manager"
  fi
  name=$skill-$system
  stage=$work/$name archive=$name.$extension

  if [ -e "$root/go.mod" ]; then
    build "$stage"
    gather_notices "$stage/licenses"
  else
    mkdir "$stage"
    cp -R "$root/bin" "$root/licenses" "$stage"
    copy_skill_doc "$stage"
  fi
  if [ -z "$target" ] || [ "$target" = "$(go env GOHOSTOS)/$(go env GOHOSTARCH)" ]; then
    "$stage/bin/setup" "$@"
  else
    echo "skipped    the self-test, since the programs are for $target; installing them runs it"
  fi
  if given --dry-run "$@"; then
    echo "Dry run: would write $PWD/$archive and its checksum."
    return
  fi

  cp -R "$root/README.md" "$root/CHANGELOG.md" "$root/docs" "$stage"
  if [ $extension = zip ]; then
    mv "$stage/bin/setup.exe" "$stage/install.exe"
    (cd "$work" && zip -qr "$archive" "$name")
  else
    mkdir -p "$stage/internal/setup"
    cp "$root/install.sh" "$stage"
    cp "$root/internal/setup/package.sh" "$stage/internal/setup"
    chmod -R a+rX "$stage" # tar would hand on the packager's umask.
    COPYFILE_DISABLE=1 tar -czf "$work/$archive" -C "$work" "$name"
  fi
  (cd "$work" && { sha256sum "$archive" 2>/dev/null || shasum -a 256 "$archive"; } >"$archive.sha256")
  mv -f "$work/$archive" "$work/$archive.sha256" .
  printf 'wrote      %s\n' "$PWD/$archive" "$PWD/$archive.sha256"
}
