name: buildwhy
description: Runs a build or reads its log, and shows why it failed and how to fix it.
branding:
  icon: search
  color: red

inputs:
  command:
    description: The build to run, as a bash script. The step ends with its exit status.
    default: ""
  log:
    description: A log to read instead. With neither, the action only puts buildwhy on PATH.
    default: ""
  annotate:
    description: Whether a failure gets annotations and a job summary. Turn it off in a matrix.
    default: "true"
  args:
    description: More options for buildwhy, separated by white space.
    default: ""
  working-directory:
    description: Where the command runs, and what relative paths start from.
    default: "."

outputs:
  outcome:
    description: failed, no_failure, incomplete or not_a_log. Empty where buildwhy could not be had.
    value: ${{ steps.result.outputs.outcome }}
  rule:
    description: The rule that names the root cause.
    value: ${{ steps.result.outputs.rule }}
  category:
    description: The root cause's category, if it has one.
    value: ${{ steps.result.outputs.category }}
  retryable:
    description: true where running the build again can help, else false.
    value: ${{ steps.result.outputs.retryable }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.result.outputs.report }}

runs:
  using: composite
  steps:
    - id: get
      name: Get buildwhy
      shell: bash
      env:
        RELEASE: ${{ github.server_url }}/${{ github.action_repository }}/releases/download/${{ github.action_ref }}
        SOURCE: ${{ github.action_path }}
      run: |
        home=$RUNNER_TEMP/buildwhy
        mkdir -p "$home/bin" "$home/release"
        echo "report=$(mktemp -d "$home/report-XXXXXX")/report.json" >>"$GITHUB_OUTPUT"

        download() (
          cd "$home/release" &&
            curl -fsSL --retry 2 --max-time 60 -O "$RELEASE/SHA256SUMS" &&
            grep -Em1 "^[0-9a-f]{64} [ *]buildwhy-[^/]+-linux-$(uname -m)\.tar\.gz$" SHA256SUMS >sum &&
            archive=$(cut -c67- sum) &&
            curl -fsSL --retry 2 --max-time 120 -O "$RELEASE/$archive" &&
            sha256sum -c sum &&
            tar -xzf "$archive" &&
            cp "$(find . -path '*/bin/buildwhy')" "$home/bin/"
        )

        build() (
          # The job's own settings are meant for its own build.
          unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS "${!CMAKE_@}"
          "$SOURCE/scripts/install-deps" &&
            cmake -S "$SOURCE" -B "$home/build" -DCMAKE_BUILD_TYPE=Release &&
            cmake --build "$home/build" --target buildwhy_program --parallel "$(nproc)" &&
            cp "$home/build/buildwhy" "$home/bin/"
        )

        if command -v buildwhy >/dev/null; then
          echo "program=$(command -v buildwhy)" >>"$GITHUB_OUTPUT"
          exit 0
        fi
        echo "::group::Getting buildwhy"
        if [ "$RUNNER_OS" = Linux ] && { download || build; } && "$home/bin/buildwhy" --version; then
          echo "program=$home/bin/buildwhy" >>"$GITHUB_OUTPUT"
          echo "$home/bin" >>"$GITHUB_PATH"
          echo "::endgroup::"
        else
          echo "::endgroup::"
          echo "::notice::buildwhy is not available on this runner, so a failure will not be diagnosed."
        fi

    - name: Run buildwhy
      if: inputs.command != '' || inputs.log != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BUILDWHY_STEP_PROGRAM: ${{ steps.get.outputs.program }}
        BUILDWHY_STEP_REPORT: ${{ steps.get.outputs.report }}
        BUILDWHY_STEP_COMMAND: ${{ inputs.command }}
        BUILDWHY_STEP_LOG: ${{ inputs.log }}
        BUILDWHY_STEP_ANNOTATE: ${{ inputs.annotate }}
        BUILDWHY_STEP_ARGS: ${{ inputs.args }}
      run: |
        build=("$BASH" -eo pipefail -c "$BUILDWHY_STEP_COMMAND")
        if [ -n "$BUILDWHY_STEP_COMMAND" ] && [ -n "$BUILDWHY_STEP_LOG" ]; then
          echo "::error::Give buildwhy either a command or a log."
          exit 2
        fi
        # With exec, the runner's signals reach buildwhy, or the build, when the job is cancelled.
        [ -n "$BUILDWHY_STEP_PROGRAM" ] || exec "${build[@]}"

        read -ra options <<<"${BUILDWHY_STEP_ARGS//$'\n'/ }"
        options+=(--output "json=$BUILDWHY_STEP_REPORT")
        if [ "$BUILDWHY_STEP_ANNOTATE" = false ] && [[ $BUILDWHY_STEP_ARGS != *--format* ]]; then
          options+=(--format text)
        fi
        [ -z "$BUILDWHY_STEP_LOG" ] || exec "$BUILDWHY_STEP_PROGRAM" "${options[@]}" -- "$BUILDWHY_STEP_LOG"
        exec "$BUILDWHY_STEP_PROGRAM" run "${options[@]}" -- "${build[@]}"

    - id: result
      name: Set the outputs
      if: always()
      shell: bash
      env:
        REPORT: ${{ steps.get.outputs.report }}
      run: |
        # A pattern rather than jq, which a job's container may lack. An archive gives a line for each log.
        pattern='^\{"schema_version":1,"outcome":"([a-z_]+)","cause":(null|\{"rule":"([^"]*)","category":(null|"([^"]*)"),"retryable":(true|false))'
        start=
        if [ -s "$REPORT" ]; then
          start=$(cut -c-400 "$REPORT" | grep -m1 '^{"schema_version":1,"outcome":"failed"' || true)
          [ -n "$start" ] || start=$(head -c 400 "$REPORT")
          echo "report=$REPORT" >>"$GITHUB_OUTPUT"
        fi
        [[ $start =~ $pattern ]] || true
        {
          echo "outcome=${BASH_REMATCH[1]}"
          echo "rule=${BASH_REMATCH[3]}"
          echo "category=${BASH_REMATCH[5]}"
          echo "retryable=${BASH_REMATCH[6]:-false}"
        } >>"$GITHUB_OUTPUT"
