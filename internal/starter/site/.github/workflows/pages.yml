# In the repository's settings, make GitHub Actions the source of Pages, and set the Actions variable
# RECOUNT_REPO to the git URL of your copy of Recount, which is built from source here. If that copy is private,
# add the Actions secret RECOUNT_TOKEN. If you build the site yourself and push public/, delete this file.
name: Publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - id: pages
        uses: actions/configure-pages@v5
      - name: Recompute and build
        run: make site BASE_URL="$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          RECOUNT_REPO: ${{ vars.RECOUNT_REPO }}
          RECOUNT_REF: ${{ vars.RECOUNT_REF }}
          RECOUNT_TOKEN: ${{ secrets.RECOUNT_TOKEN }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true # or .well-known would be dropped

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
