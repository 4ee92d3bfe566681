name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      # The test command installs ntfy with it.
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
      - if: runner.os == 'Linux'
        run: |
          bash .ci/run
          sudo apt-get install -y libwayland-cursor0 libwayland-egl1
          python packaging/build.py --trial
          python packaging/smoke.py
      - if: runner.os != 'Linux'
        run: python run.py test

  # Qt's wheels leave out the texts of their licence, and only Linux has them on disk.
  licence-texts:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/upload-artifact@v7
        with:
          name: licence-texts
          path: /usr/share/common-licenses/*GPL-3

  build:
    needs: [test, licence-texts]
    strategy:
      matrix:
        include:
          # A Linux build runs on no older glibc than its own. Debian 12 has 2.36.
          - { os: ubuntu-24.04, container: "debian:12" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      MACOS_SIGNING_IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y python-is-python3 python3-venv libpython3.11 dpkg-dev pulseaudio \
            fonts-dejavu-core libwayland-cursor0 libwayland-egl1
          python -c 'from uttt_qt.system.preflight import *; print(*(BASE_LIBRARIES | X11_LIBRARIES).values())' |
            xargs apt-get install -y
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v8
        with:
          name: licence-texts
          path: build/licence-texts
      - name: The tag must be the version
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import uttt_qt; print(uttt_qt.__version__)')"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Load the signing credentials
        if: runner.os == 'macOS' && env.MACOS_SIGNING_IDENTITY != ''
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          password=$(uuidgen)
          security create-keychain -p "$password" build.keychain
          security default-keychain -s build.keychain
          security set-keychain-settings build.keychain
          security unlock-keychain -p "$password" build.keychain
          echo "$CERTIFICATE" | base64 --decode > "$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k build.keychain -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$password" build.keychain
          if [ -n "$APPLE_ID" ]; then
            xcrun notarytool store-credentials uttt --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
            echo "MACOS_NOTARY_PROFILE=uttt" >> "$GITHUB_ENV"
          fi
      - run: python packaging/build.py --licence-texts build/licence-texts
      - run: python packaging/smoke.py
      - uses: actions/upload-artifact@v7
        with:
          name: installer-${{ matrix.os }}
          path: dist/*

  release:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: installer-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
