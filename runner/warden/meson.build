rooms = include_directories('../..')
# A sanitizer's runtime cannot be linked statically, nor live through a change of root.
plain = ['b_sanitize=none', 'b_coverage=false']

warden_base = []
foreach name : ['arena', 'array', 'buffer', 'clock', 'error', 'file', 'hash', 'map', 'memory', 'path', 'str', 'system']
  warden_base += files('../../base' / name + '.c')
endforeach
warden_base = static_library(
  'warden_base',
  warden_base,
  c_args: '-ffunction-sections',
  dependencies: dependency('libxxhash').partial_dependency(compile_args: true),
  implicit_include_directories: false,
  include_directories: rooms,
  override_options: plain,
)

make_filters = executable(
  'make_filters',
  'make_filters.c',
  dependencies: seccomp,
  include_directories: rooms,
  link_with: warden_base,
  override_options: plain,
)

warden_sources = [
  custom_target('filters', output: 'filters.c', command: make_filters, capture: true),
  files(
    'census.c',
    'counters.c',
    'disk.c',
    'files.c',
    'kernel_file.c',
    'link.c',
    'meter.c',
    'must.c',
    'namespaces.c',
    'program.c',
    'root.c',
    'tree.c',
    'warden.c',
    'watch.c',
    'wire.c',
  ),
]

# Static, it starts faster and runs in any image. Without a static libc, an image must have the host's.
has_static_libc = cc.links('int main(void) { return 0; }', args: '-static', name: 'a static program')

warden = executable(
  'warden',
  'main.c',
  warden_sources,
  dependencies: [cc.find_library('m'), dependency('threads')],
  include_directories: rooms,
  link_args: ['-s', '-Wl,--gc-sections'] + (has_static_libc ? ['-static'] : []),
  link_with: warden_base,
  override_options: plain,
)
