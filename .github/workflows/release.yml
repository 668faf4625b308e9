name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test -DBUILDWHY_STATIC=ON
      - name: Check that the tag is the program's version
        run: test "$(build/buildwhy --version)" = "buildwhy ${GITHUB_REF_NAME#v}"
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/buildwhy*

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum buildwhy* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes buildwhy* SHA256SUMS
