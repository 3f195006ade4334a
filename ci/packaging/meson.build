data = get_option('datadir')
doc = data / 'doc/assay'

if meson.can_run_host_binaries()
  custom_target(
    'shell',
    output: ['assay.1', 'assay', '_assay', 'assay.fish'],
    command: [python, files('describe.py'), assay, '@OUTPUT@'],
    install: true,
    install_dir: [
      get_option('mandir') / 'man1',
      data / 'bash-completion/completions',
      data / 'zsh/site-functions',
      data / 'fish/vendor_completions.d',
    ],
  )
endif

custom_target(
  'notices',
  output: 'NOTICES',
  command: [python, files('packages.py'), 'notices', '@OUTPUT@'],
  depend_files: files('../../analyzers/syntax/tree_sitter/package-lock.json', '../../report/dashboard/page/package-lock.json'),
  install: true,
  install_dir: doc,
)

# Laid out as in the checkout, so that the manual's links lead somewhere.
install_data('../../README.md', install_dir: doc)
install_subdir('../../docs', install_dir: doc)
install_data('../../examples/plugin.c', '../../examples/review.c', install_dir: doc / 'examples')
install_data('../../integrations/gitlab-ci.yml', install_dir: doc / 'integrations')
install_data('../../integrations/apparmor/assay', install_dir: doc / 'integrations/apparmor')

meson.add_dist_script(python, meson.current_source_dir() / 'packages.py', 'dist')
