# Copy to .github/workflows/deadline.yml. Replace OWNER with the account that hosts cargo-deadline,
# and REVISION with a tag or commit of it.
name: deadline

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  deadline:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: OWNER/cargo-deadline@REVISION
        with:
          sarif-file: deadline.sarif

      # Findings fail the step above, and the report is wanted most when they do.
      - if: ${{ !cancelled() && hashFiles('deadline.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: deadline.sarif
          category: cargo-deadline
