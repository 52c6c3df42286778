name: test
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash # On Windows, that is Git Bash.

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with: {fetch-depth: 0} # Some tests build the earlier releases.
      - uses: actions/setup-go@v6
        with: {go-version: stable}
      - run: go test -timeout 25m ./...

  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: linux/amd64, os: ubuntu-24.04, cc: musl-gcc, apt: musl-tools}
          - {target: linux/arm64, os: ubuntu-24.04-arm, cc: musl-gcc, apt: musl-tools}
          - {target: windows/amd64, os: ubuntu-24.04, cc: x86_64-w64-mingw32-gcc, apt: gcc-mingw-w64-x86-64-win32}
          - {target: darwin/arm64, os: macos-latest, cc: clang}
          - {target: darwin/amd64, os: macos-15-intel, cc: clang}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with: {fetch-depth: 0} # The version comes from the tags.
      - uses: actions/setup-go@v6
        with: {go-version: '1.27'} # A later Go may raise the oldest macOS that the programs run on.
      - if: matrix.apt
        run: sudo apt-get update && sudo apt-get install -y ${{ matrix.apt }}
      - run: CC=${{ matrix.cc }} ./install.sh --package --target ${{ matrix.target }}
      - name: Try the archive
        if: matrix.target != 'windows/amd64'
        run: |
          mkdir unpacked
          tar -xzf clayworks-lite-nudge-*.tar.gz -C unpacked --strip-components 1
          unpacked/install.sh --claude-dir 'scratch folder' --allow --status-line
          sh .ci/try-nudge 'scratch folder'
          unpacked/install.sh --claude-dir 'scratch folder' --verify
          unpacked/install.sh --claude-dir 'scratch folder' --uninstall
      - name: Check that it needs no more than macOS 13
        if: runner.os == 'macOS'
        run: |
          for program in add_alert ack_alert check_alerts ringer_nudge setup; do
            otool -l "unpacked/bin/$program" | grep -E '^ *minos (1[0-2]\.[0-9]+|13\.0)$'
          done
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ strategy.job-index }}
          path: clayworks-lite-nudge-*
          if-no-files-found: error
          overwrite: true # on a rerun

  windows:
    needs: archive
    if: ${{ !cancelled() }} # It needs only the zip, even if another archive failed.
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with: {path: dist, merge-multiple: true}
      - run: unzip -q dist/clayworks-lite-nudge-windows-x86_64.zip
      - run: clayworks-lite-nudge-windows-x86_64/install.exe --claude-dir 'scratch folder' --allow --status-line
      - run: sh .ci/try-nudge 'scratch folder'
      - run: |
          'scratch folder/skills/clayworks-lite-nudge/.setup.exe' --verify
          'scratch folder/skills/clayworks-lite-nudge/.setup.exe' --uninstall

  release:
    needs: [test, archive, windows]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: {merge-multiple: true}
      - run: sha256sum -c ./*.sha256
      - name: Publish
        run: |
          # It exists on a rerun, and where the tag was made on the release page.
          if gh release view "$GITHUB_REF_NAME"; then
            gh release upload "$GITHUB_REF_NAME" ./clayworks-lite-nudge-* --clobber
          else
            gh release create "$GITHUB_REF_NAME" ./clayworks-lite-nudge-* --verify-tag --generate-notes
          fi
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
