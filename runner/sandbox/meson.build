sources += files(
  'box.c',
  'box_record.c',
  'call.c',
  'call_native.c',
  'cgroup.c',
  'container.c',
  'doctor.c',
  'host.c',
  'java.c',
  'launch.c',
  'runtime.c',
  'sandbox.c',
  'session.c',
  'toolchain.c',
  'warden_image.c',
)
sources += warden_sources

resources += warden
resources += files(
  'drivers/call.c.in',
  'drivers/call.cjs',
  'drivers/call.cpp.in',
  'drivers/call.py',
  'drivers/link.sh',
  'drivers/overlay.sh',
  'drivers/session.cjs',
  'drivers/session.py',
  'drivers/typescript.cjs',
  'runtimes.json',
  '../../report/dashboard/page/node_modules/@babel/standalone/babel.min.js',
)
