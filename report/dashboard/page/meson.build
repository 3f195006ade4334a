# Reading the lockfile makes Meson configure, and so fetch, again when it changes.
import('fs').read('package-lock.json')
fetched = run_command(fetch_packages, meson.current_source_dir(), check: false)
assert(fetched.returncode() == 0, 'npm could not fetch the pinned packages:\n' + fetched.stderr())

page_template = custom_target(
  'page',
  output: 'page.html',
  depfile: 'page.d',
  command: [python, files('bundle.py'), '@OUTPUT@', '@DEPFILE@'],
)

server_pages = custom_target(
  'server_pages',
  output: ['console.html', 'docs.html'],
  depfile: 'server_pages.d',
  depend_files: 'bundle.py',
  command: [python, '-B', files('bundle_server.py'), '@OUTPUT@', '@DEPFILE@'],
)
