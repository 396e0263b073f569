# A GitHub Actions workflow for a game: copy it to .github/workflows/game.yml.
name: Game
on: [push, pull_request]

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - name: Install Troglodyte from the archive that the game keeps in tools/
        run: |
          mkdir "$RUNNER_TEMP/troglodyte"
          tar -xzf tools/troglodyte-*.tar.gz -C "$RUNNER_TEMP/troglodyte" --strip-components 1
          "$RUNNER_TEMP/troglodyte/bootstrap" build
          echo "$RUNNER_TEMP/troglodyte/bin" >> "$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: .trog
          key: trog-${{ github.sha }}
          restore-keys: trog-
      - run: trogc upgrade --check --format github *.TPF
      - run: trogc fmt --check --format github .
      - run: trogc build --release --strict --format github
      - run: trogc test --format github
      - run: trogc compat --format github Shipped
        if: hashFiles('Shipped/**') != ''
      - run: trogc export --release -o Release
      - run: tar -czf game.tar.gz Release
      - uses: actions/upload-artifact@v4
        with:
          name: game
          path: game.tar.gz
