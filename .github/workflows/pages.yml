name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable
      - run: cargo test --locked
      - run: npm install --global binaryen
      - run: bash web/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site
      - id: deployment
        uses: actions/deploy-pages@v5
