library_sources = files('assay.c')
library_exports = meson.current_source_dir() / 'exports.map'
