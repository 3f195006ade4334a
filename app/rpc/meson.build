sources += files('frames.c', 'rpc.c')
