sources += files(
  'box.c',
  'box_record.c',
  'call.c',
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
  'drivers/session.cjs',
  'drivers/session.py',
  'runtimes.json',
)
