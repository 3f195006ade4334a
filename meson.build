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
  '-DIS_SELF_CONTAINED=@0@'.format(get_option('self_contained').to_int()),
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
# A query may be cut off anywhere, and must not be inside the dynamic linker then.
add_project_link_arguments(cc.get_supported_link_arguments('-Wl,-z,now'), language: 'c')

public_headers = include_directories('include')

sources = []
cli_sources = []

# A room includes headers only from the rooms before it.
foreach room : ['base', 'model', 'sources', 'analyzers', 'rules', 'gates', 'engine', 'report', 'runner', 'search', 'app']
  subdir(room)
endforeach

# Linked into the program, since each shared library would add to the start of every run.
small_libraries = ['expat', 'json-c', 'libpcre2-8', 'libutf8proc', 'sqlite3', 'zlib']

libraries = [
  declare_dependency(include_directories: public_headers),
  tree_sitter,
  dependency('threads'),
  dependency('iconv'),
  cc.find_library('m'),
  cc.find_library('dl', required: false),
  # Only the headers: xxHash is inlined, and the others are loaded on first use.
  libclang,
  dependency('libxxhash', version: '>=0.8').partial_dependency(compile_args: true),
  dependency('libcurl', version: '>=7.88').partial_dependency(compile_args: true),
  dependency('libmicrohttpd', version: '>=0.9.75', required: has_runner).partial_dependency(compile_args: true),
  dependency('libgit2', version: '>=1.5').partial_dependency(compile_args: true),
]
shared_libraries = []
foreach name : small_libraries
  libraries += dependency(name, static: true)
  shared_libraries += dependency(name)
endforeach

core = declare_dependency(
  link_with: static_library('core', sources, dependencies: libraries),
  include_directories: include_directories('.'),
  dependencies: libraries,
)

assay = executable(
  'assay',
  cli_sources,
  dependencies: core,
  link_args: get_option('self_contained') ? ['-static', '-s'] : [],
  install: true,
)

libassay = shared_library(
  'assay',
  library_sources,
  # The archives that the program links in are not built for a shared library.
  dependencies: [shared_libraries, core],
  link_args: '-Wl,--version-script=' + library_exports,
  link_depends: library_exports,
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

subdir('ci/packaging')
subdir('tests')
