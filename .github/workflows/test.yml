name: test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0} # One test builds the first release.
      - uses: actions/setup-go@v5
        with: {go-version: stable}
      - run: go test -timeout 25m ./...

  archive:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          - {target: linux/amd64, os: ubuntu-latest, cc: musl-gcc, apt: musl-tools}
          - {target: linux/arm64, os: ubuntu-24.04-arm, cc: musl-gcc, apt: musl-tools}
          - {target: windows/amd64, os: ubuntu-latest, cc: x86_64-w64-mingw32-gcc, apt: gcc-mingw-w64-x86-64-win32}
          - {target: darwin/arm64, os: macos-latest, cc: clang}
          - {target: darwin/amd64, os: macos-latest, cc: clang}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - uses: actions/setup-go@v5
        with: {go-version: stable}
      - if: matrix.apt
        run: sudo apt-get update && sudo apt-get install -y ${{ matrix.apt }}
      - run: CC=${{ matrix.cc }} ./install.sh --package --target ${{ matrix.target }}
      - id: archive
        run: echo "name=$(basename clayworks-lite-nudge-*.sha256 .sha256)" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ steps.archive.outputs.name }}
          path: clayworks-lite-nudge-*
