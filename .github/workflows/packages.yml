name: Packages

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [packaging/**, pyproject.toml, requirements/run.txt]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { package: windows, system: ubuntu-24.04 }
          - { package: linux, system: ubuntu-24.04 }
          - { package: macos, system: macos-latest }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
      - if: matrix.package == 'windows'
        run: sudo apt-get update && sudo apt-get install -y nsis gcc-mingw-w64-x86-64
      - run: python packaging/build.py ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.package }}
          path: dist/*
      - if: matrix.package == 'linux'
        name: Try it in a bare Debian
        run: |
          sudo apt-get update
          sudo apt-get install -y debootstrap debian-archive-keyring imagemagick openbox xdotool xvfb
          sudo python3 packaging/check_deb.py "$RUNNER_TEMP/debian"
      - if: matrix.package == 'macos'
        name: Try it
        run: |
          hdiutil attach dist/*.dmg
          programs="/Volumes/Scratch Judge/Scratch Judge.app/Contents/MacOS"
          "$programs"/python3.* -I packaging/trial.py "$programs/scj" "$RUNNER_TEMP/trial" --package

  try-on-windows:
    needs: build
    if: ${{ !cancelled() }}
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: dist
      - run: |
          Start-Process (Get-Item dist/*-Setup.exe).FullName /S -Wait
          $installed = "$env:LOCALAPPDATA/Programs/Scratch Judge"
          & "$installed/runtime/python.exe" -I packaging/trial.py "$installed/bin/scj.exe" trial --package
      - uses: actions/upload-artifact@v4
        with:
          name: screenshots-on-windows
          path: trial/*.png
