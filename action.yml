name: assay
description: Review a change, and fail only for the bugs, complexity and duplication that it adds.

inputs:
  base:
    description: The commit to compare with. By default it is found from the event.
    default: ''
  path:
    description: The folder to report on.
    default: .
  sarif:
    description: Also write a SARIF report to this file, for upload to code scanning.
    default: ''
  arguments:
    description: Further arguments for `assay check`, one on each line, such as --coverage=lcov.info.
    default: ''
  token:
    description: The token that posts the comment on a pull request. Set it to '' for no comment.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Review the change
      shell: bash
      # Values reach the script as variables, so that none can become part of its text.
      env:
        ASSAY_BASE: ${{ inputs.base }}
        ASSAY_PATH: ${{ inputs.path }}
        ASSAY_SARIF: ${{ inputs.sarif }}
        ASSAY_ARGUMENTS: ${{ inputs.arguments }}
        ASSAY_COMMENT_TOKEN: ${{ inputs.token }}
        ASSAY_REQUEST: ${{ github.event.pull_request.number }}
        ASSAY_PUSH_BEFORE: ${{ github.event.before }}
        ASSAY_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        ASSAY_MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
        ASSAY_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        options=(--format github --report "markdown=$GITHUB_STEP_SUMMARY")
        if [ -n "$ASSAY_SARIF" ]; then options+=(--report "sarif=$ASSAY_SARIF"); fi
        while read -r word; do if [ -n "$word" ]; then options+=("$word"); fi; done <<<"${ASSAY_ARGUMENTS:-}"
        "$GITHUB_ACTION_PATH/integrations/ci-check" "${options[@]}" -- "$ASSAY_PATH"
