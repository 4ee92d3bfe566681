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
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The test command installs ntfy with it.
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: bash .ci/run
      - if: runner.os != 'Linux'
        run: python run.py test

  # Qt's wheels leave out the texts of their licence, and only Linux has them on disk.
  licence-texts:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/upload-artifact@v4
        with:
          name: licence-texts
          path: /usr/share/common-licenses/*GPL-3

  build:
    needs: [test, licence-texts]
    strategy:
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      MACOS_SIGNING_IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: licence-texts
          path: build/licence-texts
      - name: The tag must be the version
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import uttt_qt; print(uttt_qt.__version__)')"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python -c 'from uttt_qt.system.preflight import *; print(*(BASE_LIBRARIES | X11_LIBRARIES).values())' |
            xargs sudo apt-get install -y dpkg-dev libwayland-cursor0 libwayland-egl1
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
      - uses: actions/upload-artifact@v4
        with:
          name: installer-${{ matrix.os }}
          path: dist/*

  release:
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: installer-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
