name: Publish on GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - name: Install wasm-opt, GNU parallel and R
        run: |
          npm install --global binaryen
          sudo apt-get update
          sudo apt-get install --yes parallel r-base-core
      - uses: actions/cache@v5
        with:
          path: .tools
          key: tools-${{ hashFiles('xtask/src/tools.rs') }}
      - run: cargo xtask test
      - run: cargo xtask dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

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
