sources += files(
  'c_family/annotations.c',
  'c_family/body.c',
  'c_family/branches.c',
  'c_family/dead_code.c',
  'c_family/dialect.c',
  'c_family/head.c',
  'c_family/idioms.c',
  'c_family/keywords.c',
  'c_family/lexer.c',
  'c_family/linkage.c',
  'c_family/read.c',
  'c_family/references.c',
  'c_family/scan.c',
  'c_family/skeleton.c',
  'c_family/stream.c',
  'command_runs.c',
  'decisions.c',
  'definitions.c',
  'flatten.c',
  'flow.c',
  'links.c',
  'other_files.c',
  'outline_build.c',
  'parser.c',
  'parser_heap.c',
  'python_mask.c',
  'qualify.c',
  'query_compile.c',
  'query_run.c',
  'query_text.c',
  'read_branches.c',
  'read_whole.c',
  'registry.c',
  'respell/bash.c',
  'roles.c',
  'subtrees.c',
  'syntax.c',
  'tree.c',
)

# A language's file is named as in the registry. A dialect has none of its own.
foreach line : fs.read('registry.c').split('\n')
  if line.strip().startswith('X(')
    file = line.split('(')[1].split(')')[0] + '.c'
    sources += fs.exists(file) ? files(file) : []
  endif
endforeach
