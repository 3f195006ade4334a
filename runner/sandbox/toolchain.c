#include "runner/sandbox/toolchain.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "runner/sandbox/host.h"

enum { SETTINGS_LIMIT = 16 * 1024 };

/* The parts of an installation. What else lies beside them, such as credentials, stays out of sight. */
static const char *const installed_parts[] = {"bin",   "lib", "lib64",  "libexec",    "include",
                                              "share", "pkg", "go.env", "pyvenv.cfg", "VERSION"};

/* Parts whose names are too common to show without a sign that this is Go, or a JDK. */
static const struct {
    const char *sign, *part;
} special_parts[] = {{"src/runtime/runtime.go", "src"}, {"lib/modules", "conf"}};

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static Str read_settings(const char *folder, const char *name, Arena *arena) {
    FileContents file;
    return file_read(&file, path_join(arena, folder, name), SETTINGS_LIMIT, arena) == 0 ? file.bytes
                                                                                        : str_of("");
}

static const char *first_word(Str text, Arena *arena) {
    return str_copy(arena, (Str){text.data, strcspn(text.data, ":\"\r\n ")});
}

/* pyenv, rbenv, nodenv and goenv keep ROOT/shims, ROOT/version and ROOT/versions/VERSION/bin. */
static const char *behind_shim(const char *shim, Arena *arena) {
    const char *root = path_parent(arena, path_parent(arena, shim)), *manager = path_name(root);
    char *variable = arena_printf(arena, "%s_VERSION", manager + (manager[0] == '.'));
    for (char *letter = variable; *letter; letter++)
        *letter -= is_lower(*letter) ? 'a' - 'A' : 0;
    const char *chosen = getenv(variable);
    const char *version = first_word(chosen ? str_of(chosen) : read_settings(root, "version", arena), arena);
    return arena_printf(arena, "%s/versions/%s/bin/%s", root, version, path_name(shim));
}

static const char *rustup_choice(const char *home, Arena *arena) {
    const char *chosen = getenv("RUSTUP_TOOLCHAIN"), *key = "default_toolchain = \"";
    const char *line = strstr(read_settings(home, "settings.toml", arena).data, key);
    return chosen ? chosen : first_word(str_of(line ? line + strlen(key) : ""), arena);
}

/* A toolchain's folder is its name, with or without the target after it. */
static const char *behind_rustup(const char *proxy, Arena *arena) {
    const char *home = getenv("RUSTUP_HOME"), *user = getenv("HOME");
    if (!home)
        home = path_normalize(arena, path_join(arena, proxy, "../../../.rustup"));
    if (!file_is_folder(home) && user)
        home = path_join(arena, user, ".rustup");
    const char *choice = rustup_choice(home, arena), *folder = path_join(arena, home, "toolchains");
    DIR *listing = file_is_folder(path_join(arena, folder, choice)) ? NULL : opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (str_starts(str_of(entry->d_name), arena_printf(arena, "%s-", choice)))
            choice = str_copy(arena, str_of(entry->d_name));
    if (listing)
        closedir(listing);
    return arena_printf(arena, "%s/%s/bin/%s", folder, choice, path_name(proxy));
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static const char *unwrap(const char *path, Arena *arena) {
    const char *folder = path_parent(arena, path);
    if (strcmp(path_name(folder), "shims") == 0)
        return behind_shim(path, arena);
    return is_same_file(path, path_join(arena, folder, "rustup")) ? behind_rustup(path, arena) : path;
}

static const char *search(const char *name, const char *folders, bool unwraps, Arena *arena) {
    Str folder;
    for (Str rest = str_of(folders ? folders : ""); str_split(&rest, ':', &folder);) {
        const char *path = path_normalize(arena, path_join(arena, str_copy(arena, folder), name));
        if (path[0] == '/' && is_program(path) && is_program(path = unwraps ? unwrap(path, arena) : path))
            return path;
    }
    return NULL;
}

const char *program_in_path(const char *name, Arena *arena) {
    return search(name, getenv("PATH"), false, arena);
}

/* The home folder and ~/.local have bin/ and lib/ too, but they are not one program's own. */
static bool is_installation(const char *prefix, Arena *arena) {
    const char *home = getenv("HOME");
    if (strcmp(path_name(prefix), ".local") == 0 || (home && path_below(prefix, home)))
        return false;
    return file_is_folder(path_join(arena, prefix, "lib")) || file_is_folder(path_join(arena, prefix, "pkg"));
}

static void add_present(MountList *mounts, const char *target, Arena *arena) {
    const char *source = file_real_path(target, arena);
    if (source)
        array_push(arena, *mounts, (Mount){MOUNT_VIEW, source, target});
}

static void add_installation(MountList *mounts, const char *program, Arena *arena) {
    const char *folder = path_parent(arena, program), *prefix = path_parent(arena, folder);
    if (host_is_system_path(program))
        return;
    if (strcmp(path_name(folder), "bin") != 0 || !is_installation(prefix, arena)) {
        add_present(mounts, program, arena);
        return;
    }
    for (size_t i = 0; i < COUNT(installed_parts); i++)
        add_present(mounts, path_join(arena, prefix, installed_parts[i]), arena);
    for (size_t i = 0; i < COUNT(special_parts); i++)
        if (file_exists(path_join(arena, prefix, special_parts[i].sign)))
            add_present(mounts, path_join(arena, prefix, special_parts[i].part), arena);
}

static const char *locate(const char *name, Arena *arena) {
    if (name[0] == '/')
        return is_program(name) ? name : NULL;
    const char *path = search(name, getenv("PATH"), true, arena);
    return path ? path : search(name, SYSTEM_PATH, true, arena);
}

bool tool_find(Tool *out, const char *name, Arena *arena) {
    const char *path = locate(name, arena), *real = path ? file_real_path(path, arena) : NULL;
    if (!real)
        return false;
    *out = (Tool){.path = path};
    add_installation(&out->mounts, real, arena);
    size_t count = out->mounts.count;
    /* A link may have an installation of its own, as in a Python environment. A lone link is passed over,
     * since a program looks for its files from where it was started. */
    if (strcmp(path, real) != 0)
        add_installation(&out->mounts, path, arena);
    if (name[0] == '/')
        return true;
    if (out->mounts.count == count + 1 && strcmp(path_name(real), name) == 0)
        path = real;
    const char *folder = path_parent(arena, path);
    out->search_folder = str_in(str_of(folder), "/usr/bin /bin") ? NULL : folder;
    return true;
}

/* It is asked outside the project, whose files could have it fetch and run another toolchain. */
const char *go_folder(const char *variable, Arena *arena) {
    const char *words[] = {"env", "-C", "/", "GOTOOLCHAIN=local", "go", "env", variable};
    Process process;
    Error absent;
    if (!process_start(&process, &(Command){{words, COUNT(words)}}, arena, &absent))
        return "";
    return str_copy(arena, str_trim(process_finish(&process, arena).output));
}
