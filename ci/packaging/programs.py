"""Builds self-contained programs from Debian's static libraries: programs.py FOLDER TARGET...

A target is x86_64 or aarch64. The target musl is no release: it is built without the runner and with
__linux__ undefined, to prove that the review needs no more than POSIX.
"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MACHINES = {"x86_64": ("amd64", "linux-64"), "aarch64": ("arm64", "linux-aarch64")}
# A static glibc converts no encoding unless its modules are installed.
ICONV = "libiconv=1.18"
# The name for pkg-config, the Debian package, and the library to link. Without one, only headers are used.
LIBRARIES = [
    ("expat", "libexpat1-dev", "expat"),
    ("json-c", "libjson-c-dev", "json-c"),
    ("libpcre2-8", "libpcre2-dev", "pcre2-8"),
    ("libseccomp", "libseccomp-dev", "seccomp"),
    ("libutf8proc", "libutf8proc-dev", "utf8proc"),
    ("libxxhash", "libxxhash-dev", "xxhash"),
    ("sqlite3", "libsqlite3-dev", "sqlite3"),
    ("zlib", "zlib1g-dev", "z"),
    ("libcurl", "libcurl4-openssl-dev", ""),
    ("libgit2", "libgit2-dev", ""),
    ("libmicrohttpd", "libmicrohttpd-dev", ""),
]


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    result = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(f"{result.stdout[-4000:]}\n{command[0]} failed")
    return result.stdout


def download(folder: Path, machine: str) -> None:
    """Uses package lists of its own, so that it needs no root and leaves the system's alone."""
    architecture = MACHINES[machine][0]
    (folder / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    options = [f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}", "-oDebug::NoLocking=1"]
    options += [f"-oAPT::Architectures::={architecture}", "-oAPT::Sandbox::User=root", "-qq"]
    run("apt-get", *options, "update")
    packages = [f"{package}:{architecture}" for _, package, _ in LIBRARIES]
    run("apt-get", *options, "download", *packages, cwd=folder)


def make_sysroot(sysroot: Path, machine: str) -> None:
    shutil.rmtree(sysroot, ignore_errors=True)
    download(sysroot / "apt", machine)
    libraries = sysroot / "usr/lib" / f"{machine}-linux-gnu"
    includes = f"-isystem{sysroot}/usr/include -isystem{sysroot}/usr/include/{machine}-linux-gnu"
    (sysroot / "pkgconfig").mkdir()
    for name, package, library in LIBRARIES:
        (archive,) = (sysroot / "apt").glob(f"{package}_*.deb")
        run("dpkg-deb", "--extract", archive, sysroot)
        version = run("dpkg-deb", "--field", archive, "Version").split(":")[-1].split("-")[0]
        flags = f"-L{libraries} -l{library}" if library else ""
        own = f" -isystem{sysroot}/usr/include/json-c" if name == "json-c" else ""
        (sysroot / "pkgconfig" / f"{name}.pc").write_text(
            f"Name: {name}\nDescription: {name}\nVersion: {version}\nCflags: {includes}{own}\nLibs: {flags}\n"
        )
    for link in libraries.glob("*.so"):
        link.unlink()
    options = ["-qy", "--no-deps", "--platform", MACHINES[machine][1], "-c", "conda-forge"]
    run("micromamba", "create", *options, "-p", sysroot / "conda", ICONV)
    (sysroot / "iconv").mkdir()
    for part in "include/iconv.h", "lib/libiconv.a":
        shutil.copy(sysroot / "conda" / part, sysroot / "iconv")


def machine_file(sysroot: Path, machine: str, is_musl: bool) -> str:
    if is_musl:
        names = sysroot / "glibc_names.o"
        run("musl-gcc", "-c", "-O2", ROOT / "ci/packaging/glibc_names.c", "-o", names)
        compiler, compiling, linking = "musl-gcc", ["-U__linux__", "-DHAVE_ENDIAN_H"], [str(names)]
    else:
        compiler, compiling, linking = (
            f"{machine}-linux-gnu-gcc",
            [f"-I{sysroot}/iconv"],
            [f"-L{sysroot}/iconv"],
        )
    wrapper = (
        ["env"]
        if machine == platform.machine()
        else [f"qemu-{machine}-static", "-L", f"/usr/{machine}-linux-gnu"]
    )
    return f"""[binaries]
c = '{compiler}'
ar = '{machine}-linux-gnu-ar'
strip = '{machine}-linux-gnu-strip'
pkgconfig = 'pkg-config'
exe_wrapper = {wrapper}
[properties]
pkg_config_libdir = '{sysroot}/pkgconfig'
[built-in options]
c_args = {compiling}
c_link_args = {linking}
[host_machine]
system = 'linux'
cpu_family = '{machine}'
cpu = '{machine}'
endian = 'little'
"""


def build(folder: Path, target: str) -> None:
    is_musl = target == "musl"
    machine = platform.machine() if is_musl else target
    sysroot, work = folder / f"sysroot-{machine}", folder / target
    if not (sysroot / "iconv" / "libiconv.a").exists():
        make_sysroot(sysroot, machine)
    if not (work / "build.ninja").exists():
        cross = folder / f"{target}.ini"
        cross.write_text(machine_file(sysroot, machine, is_musl))
        options = [
            "-Dself_contained=true",
            "-Dtests=disabled",
            f"-Drunner={'disabled' if is_musl else 'enabled'}",
        ]
        run("meson", "setup", work, "--cross-file", cross, *options)
    run("ninja", "-C", work, "assay", "ci/packaging/NOTICES")


if __name__ == "__main__":
    for name in sys.argv[2:]:
        print(f"assay: building for {name}", file=sys.stderr)
        build(Path(sys.argv[1]).resolve(), name)
