name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages. On Ubuntu, Chromium is a snap.
    container: golang:1.26-trixie
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Put the commit on a branch, from which a test installs it
        run: |
          git config --global --add safe.directory '*'
          git checkout -B under-test
      - run: bash .ci/run
