# Builds and checks the project on real Linux, macOS and Windows machines, and keeps the packages.
name: build
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: ./quickstart test
      - run: ./quickstart wheel
      - uses: actions/upload-artifact@v4
        with: {name: linux, path: dist/}

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: ./quickstart check
      - run: ./quickstart wheel
      - uses: actions/upload-artifact@v4
        with: {name: macos, path: dist/}

  # The program for Windows is cross-built on Debian.
  windows-packages:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./quickstart windows
      - uses: actions/upload-artifact@v4
        with: {name: windows, path: dist/}

  windows:
    needs: windows-packages
    runs-on: windows-2022
    steps:
      - uses: actions/download-artifact@v4
        with: {name: windows}
      - run: Expand-Archive chips-*.zip .; & (Get-Item chips-*/check-node.cmd)
      - run: pip install (Get-Item *.whl)
      - run: chips run --example billion --set games=1e7
