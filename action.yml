name: cargo deadline
description: Finds unbounded waits, inverted timeouts and endless retries in Rust source
branding:
  icon: clock
  color: orange

inputs:
  working-directory:
    description: The folder to check
    default: "."
  args:
    description: More arguments, separated by spaces or newlines. No shell reads them, so quotes stay as they are
    default: ""
  sarif-file:
    description: Write SARIF to this file, relative to the repository, instead of making annotations
    default: ""

runs:
  using: composite
  steps:
    - name: Identify the source
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock cli lint-core rules -type f | LC_ALL=C sort |
          xargs cat | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"

    - name: Restore the binary
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/cargo-deadline
        key: cargo-deadline-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}

    - name: Install
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      # Building in the action's folder keeps the checked project's toolchain and Cargo settings out.
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --path . --root "$RUNNER_TEMP/cargo-deadline"

    # Saved now, because a job that fails on findings skips the usual saving at its end.
    - name: Save the binary
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/cargo-deadline
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        DEADLINE_ARGS: ${{ inputs.args }}
        DEADLINE_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -a arguments <<<"${DEADLINE_ARGS//[$'\r\n']/ }"
        case "$DEADLINE_SARIF_FILE" in
          "") arguments+=(--format github) ;;
          /* | ?:*) arguments+=(--format sarif --output "$DEADLINE_SARIF_FILE") ;;
          *) arguments+=(--format sarif --output "$GITHUB_WORKSPACE/$DEADLINE_SARIF_FILE") ;;
        esac
        "$RUNNER_TEMP/cargo-deadline/bin/cargo-deadline" "${arguments[@]}"
