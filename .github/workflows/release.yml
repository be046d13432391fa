name: Build the downloads

on:
  push:
    tags: ["v*"]

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable
      - run: cargo test --locked

  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, name: linux }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows }
          - { os: macos-latest, target: aarch64-apple-darwin, name: macos-apple-silicon }
          - { os: macos-latest, target: x86_64-apple-darwin, name: macos-intel }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      NAME: framestep-${{ github.ref_name }}-${{ matrix.name }}
      # A school's computer may lack the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"
      - if: runner.os != 'Linux'
        run: cargo build --locked --profile dist --target "$TARGET"
      # A program needs a C library as new as the one that it was linked against. Zig brings old ones.
      - if: runner.os == 'Linux'
        env:
          GLIBC: "2.28"
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          source "$RUNNER_TEMP/zig/bin/activate"
          pip install cargo-zigbuild==0.24.1 ziglang==0.17.1
          cargo zigbuild --locked --profile dist --target "$TARGET.$GLIBC"
          needed=$(objdump -T "target/$TARGET/dist/framestep" | grep -oP 'GLIBC_\K[0-9.]+')
          [ "$(printf '%s\n' "$needed" "$GLIBC" | sort -V | tail -n 1)" = "$GLIBC" ]
      - name: Pack
        run: |
          mkdir "$NAME" downloads
          cp -R README.md LICENSE-* docs "$NAME"
          cat assets/fonts/*.txt >"$NAME/FONT-LICENSE.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/dist/framestep.exe" "$NAME"
            "$NAME/framestep.exe" presets | grep thin-wall
            7z a "downloads/$NAME.zip" "$NAME"
          else
            cp "target/$TARGET/dist/framestep" "$NAME"
            tar czf "downloads/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: downloads

  release:
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      # A release made in the web page exists before its tag starts this workflow.
      - run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" framestep-* --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
