# The stages have their older names, which every release of pre-commit takes.
- id: assay
  name: assay
  description: Review the staged change. The first run downloads or builds assay.
  entry: integrations/pre-commit
  language: script
  stages: [commit, merge-commit, push, manual]
  require_serial: true
  always_run: true
  verbose: true

- id: assay-installed
  name: assay
  description: Review the staged change, with the assay that is in PATH.
  entry: integrations/pre-commit --installed
  language: script
  stages: [commit, merge-commit, push, manual]
  require_serial: true
  always_run: true
  verbose: true
