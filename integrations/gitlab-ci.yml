# Include this file, and set ASSAY_REPOSITORY to the Git URL of assay and ASSAY_REF to a tag or branch.
# For a comment on the merge request, set ASSAY_COMMENT_TOKEN to a masked access token with the scope `api`.
assay:
  stage: test # If your pipeline has no such stage, name another in your own `assay` job.
  image: debian:12
  variables:
    GIT_DEPTH: 0
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # GitLab needs the default branch's report to tell what a merge request adds.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - apt-get -qq update && apt-get -qq install -y --no-install-recommends ca-certificates curl git python3
    - git clone --quiet --depth 1 ${ASSAY_REF:+--branch "$ASSAY_REF"} "${ASSAY_REPOSITORY:?Set it to the Git URL of assay}" /opt/assay
  script:
    - /opt/assay/integrations/ci-check --report gitlab=assay-quality.json --report junit=assay-junit.xml --report markdown=assay.md
  artifacts:
    when: always
    expose_as: assay report
    paths: [assay.md]
    reports:
      codequality: assay-quality.json
      junit: assay-junit.xml
