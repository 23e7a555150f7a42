name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: swift:6.3-bookworm
      # The fault tests trace the program and mount small file systems.
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: .ci/check-install

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/check-install
      - name: Install the GNU tools that the tests use
        run: |
          brew install bash coreutils findutils gnu-sed gnu-tar
          for tool in coreutils findutils gnu-sed gnu-tar; do
            echo "$(brew --prefix "$tool")/libexec/gnubin" >>"$GITHUB_PATH"
          done
      - run: swift test
