name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # It builds nothing: it attaches the very files that the tests ran.
  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - uses: actions/download-artifact@v4
        with:
          path: built
      - name: Gather the files, and check them against the checksums from their builds
        run: |
          mkdir dist
          cp built/*/beckon-* dist
          cat built/*/SHA256SUMS > dist/SHA256SUMS
          cd dist
          sha256sum --check --strict SHA256SUMS
          test "$(wc -l < SHA256SUMS)" -eq 7
      - name: Publish the six executables, the npm package and their checksums
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
