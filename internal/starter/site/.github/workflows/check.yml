# Checks each pull request, and writes what it found to the job's summary. Set the Actions variable RECOUNT_REPO
# to the git URL of your copy of Recount, which is built from source here.
#
# This runs a pull request's own files, so it can write nothing. Its one secret is RECOUNT_TOKEN, for a private copy of
# Recount, and GitHub gives none to a fork. Keep `pull_request`: `pull_request_target` would hand a fork that secret.
name: Check

on:
  pull_request:

permissions: {}

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    env:
      # A pull request from a fork may not be given the variables. To check those, write the URL here instead.
      RECOUNT_REPO: ${{ vars.RECOUNT_REPO }}
      RECOUNT_REF: ${{ vars.RECOUNT_REF }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - name: Build Recount
        run: make program
        env:
          RECOUNT_TOKEN: ${{ secrets.RECOUNT_TOKEN }}
      # --strict also fails a gate that could not be tested, or that saw only some of the tasks.
      - name: Recompute and check
        run: |
          PATH="$PWD/.recount/bin:$PATH"
          site check --strict --markdown >> "$GITHUB_STEP_SUMMARY"
