fs = import('fs')

# Reading the lockfile makes Meson configure, and so fetch, again when it changes.
fs.read('package-lock.json')
fetched = run_command(fetch_packages, meson.current_source_dir(), check: false)
assert(fetched.returncode() == 0, 'npm could not fetch the pinned packages:\n' + fetched.stderr())

# Third-party code is optimised and left uninstrumented in every build: sanitizers are for ours.
third_party_args = cc.get_supported_arguments('-w', '-O3', '-fno-sanitize=all') + ['-DNDEBUG']
runtime = 'node_modules/tree-sitter/vendor/tree-sitter/lib'
# It passes small structs through many small functions: inlining them pays, and vectorising them does not.
runtime_args = cc.get_supported_arguments(
  '-fno-tree-vectorize',
  '-finline-limit=1000',
  '--param=inline-unit-growth=300',
  '--param=large-function-growth=400',
)
parts = [['tree-sitter', ['runtime.c'], [runtime / 'include', runtime / 'src'], runtime_args]]

# On the parser's heap, what a scanner allocates counts towards the limit and cannot leak.
grammar_args = ['-DTREE_SITTER_REUSE_ALLOCATOR']
foreach line : run_command(python, '-B', files('catalog.py'), check: true).stdout().split()
  name = line.split(':')[0]
  generated = custom_target(
    name + '_sources',
    output: [name + '_parser.c', name + '_scanner.c'],
    depfile: name + '_sources.d',
    command: [python, '-B', files('prepare.py'), name, '@OUTPUT@', '@DEPFILE@'],
    depend_files: files('catalog.py'),
  )
  parts += [[name, [generated], [line.split(':')[1]], grammar_args]]
endforeach

parsers = []
borrowed = []
foreach part : parts
  if get_option('grammars_from') != ''
    borrowed += cc.find_library('parser-' + part[0], dirs: get_option('grammars_from') / 'analyzers/syntax/tree_sitter', static: true)
  else
    parsers += static_library(
      'parser-' + part[0],
      part[1],
      include_directories: include_directories(part[2]),
      c_args: third_party_args + part[3],
    )
  endif
endforeach

tree_sitter = declare_dependency(
  link_with: parsers,
  dependencies: borrowed,
  include_directories: include_directories(runtime / 'include', runtime, is_system: true),
)
