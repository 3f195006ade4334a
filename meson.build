project(
  'assay',
  'c',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2', 'default_library=static'],
)

cc = meson.get_compiler('c')
python = find_program('python3')
fetch_packages = find_program('ci/fetch-packages')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DASSAY_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-fno-semantic-interposition', # or else code built for the library inlines no public function
    '-Wshadow',
    '-Wvla',
    '-Wstrict-prototypes',
    '-Wno-missing-field-initializers',
    '-Wno-format-truncation', # GCC 12 raises it on UBSan's own null checks
  ),
  language: 'c',
)

# The cache is keyed by this hash of the program.
add_project_link_arguments(cc.get_supported_link_arguments('-Wl,--build-id'), language: 'c')

public_headers = include_directories('include')

subdir('grammars')
subdir('page')
subdir('rules')
subdir('src')

assay = executable('assay', cli_sources, dependencies: core, install: true)

libassay = shared_library(
  'assay',
  api_sources,
  # The zlib that the program links in is not built for a shared library.
  dependencies: [dependency('zlib'), core],
  link_args: '-Wl,--version-script=' + api_exports,
  link_depends: api_exports,
  soversion: 0,
  install: true,
)
install_headers('include/assay/assay.h', 'include/assay/plugin.h', subdir: 'assay')
import('pkgconfig').generate(
  name: 'assay',
  description: 'Code review and quality gates',
  libraries: ['-L${libdir}', '-lassay'],
)

subdir('examples')
executable('floor', 'bench/floor.c', dependencies: core, build_by_default: false)

subdir('packaging')
subdir('tests')
