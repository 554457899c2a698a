# Copy to .github/workflows/tieout.yml in the repository that holds your project.
name: tieout

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      TIEOUT_CACHE: ${{ github.workspace }}/.tieout-cache
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # requirements.txt names your copy of tieout: a wheel, a folder or a git address.
      - run: pip install -r requirements.txt
      - name: Keep the files that were read
        uses: actions/cache@v4
        with:
          path: .tieout-cache
          key: tieout-${{ hashFiles('data/**', 'requirements.txt') }}
          restore-keys: tieout-
      # Make the baseline once, and commit it: tieout check --baseline tieout-baseline.json --write-baseline
      - name: Check
        run: tieout check --format github --baseline tieout-baseline.json
      - name: Write a JUnit report
        if: ${{ !cancelled() }}
        run: tieout check --format junit --baseline tieout-baseline.json > tieout.xml || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: tieout
          path: tieout.xml
