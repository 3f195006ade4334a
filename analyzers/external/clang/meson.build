# libclang has no pkg-config file.
located = run_command(python, files('locate.py'), check: false)
assert(located.returncode() == 0, located.stderr())
located = located.stdout().split()
libclang = declare_dependency(compile_args: ['-idirafter', located[0], '-DLIBCLANG_FILE="@0@"'.format(located[1])])
