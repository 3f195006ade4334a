cli_sources += files('actions.c', 'diagnostics.c', 'documents.c', 'lsp.c', 'numbers.c', 'text.c')
