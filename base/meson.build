sources += files(
  'arena.c',
  'array.c',
  'buffer.c',
  'clock.c',
  'date.c',
  'encoding.c',
  'error.c',
  'escape.c',
  'file.c',
  'guard.c',
  'hash.c',
  'json.c',
  'json_text.c',
  'json_writer.c',
  'library.c',
  'map.c',
  'memory.c',
  'parallel.c',
  'path.c',
  'pattern.c',
  'pattern_list.c',
  'process.c',
  'regex.c',
  'str.c',
  'suggest.c',
  'system.c',
  'utf8.c',
)

# Compiles files into the program. Pass it to custom_target as `kwargs`, with the files as `input`.
embed = {'output': 'embedded.c', 'command': [python, files('embed.py'), '@OUTPUT@', '@INPUT@']}

# Lists the extensions that some files define. Add the header, the type and the list's name.
registry = [python, files('registry.py'), '@OUTPUT@', '@INPUT@']
