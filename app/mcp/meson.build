cli_sources += files('check.c', 'digest.c', 'mcp.c', 'schema.c', 'tools.c')
cli_sources += custom_target('mcp_embedded', input: 'tools.json', kwargs: embed)
