if not has_runner
  subdir_done()
endif

sources += files(
  'access.c',
  'exchange.c',
  'execute.c',
  'finding.c',
  'http.c',
  'metrics.c',
  'pool.c',
  'reviewing.c',
  'routes.c',
  'server.c',
  'session_table.c',
  'sessions.c',
)

sources += custom_target('http_embedded', input: [server_pages, 'openapi.json'], kwargs: embed)
