#include "runner/suite/stores.h"

#include <glob.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"
#include "runner/sandbox/toolchain.h"

enum { PATH_FILE_LIMIT = 1 << 20 };

/* Only the packages are shown: credentials lie beside them. */
typedef struct {
    const char *marker;   /* a file of the projects that use it */
    const char *variable; /* names the folder, on the host and in the sandbox */
    const char *usual, *part;
    bool needs_writing;
} Store;

static const Store stores[] = {
    {"go.mod", "GOMODCACHE", "go/pkg/mod", "."},
    {"go.mod", "GOCACHE", ".cache/go-build", ".", true},
    {"Cargo.toml", "CARGO_HOME", ".cargo", "registry"},
    {"Cargo.toml", "CARGO_HOME", ".cargo", "git"},
    {".", "PYTHONUSERBASE", ".local", "lib"},
    {"pom.xml", "MAVEN_REPOSITORY", ".m2/repository", "."},
    {"gradlew", "GRADLE_USER_HOME", ".gradle", "caches", true},
    {"gradlew", "GRADLE_USER_HOME", ".gradle", "wrapper", true},
    {".", "NUGET_PACKAGES", ".nuget/packages", "."},
};

typedef struct {
    Job *job;
    const TestSetting *setting;
    StringList variables;
    Arena *arena;
} Stores;

static void set(Stores *all, const char *name, const char *value) {
    array_push(all->arena, all->variables, arena_printf(all->arena, "%s=%s", name, value));
}

static const char *folder_of(const Store *store, Arena *arena) {
    const char *folder = getenv(store->variable), *home = getenv("HOME");
    if ((!folder || !*folder) && str_starts(str_of(store->variable), "GO"))
        folder = go_folder(store->variable, arena);
    return folder && *folder ? folder : path_join(arena, home ? home : "", store->usual);
}

static void add_store(Stores *all, const Store *store) {
    Arena *arena = all->arena;
    const char *folder = folder_of(store, arena),
               *part = path_normalize(arena, path_join(arena, folder, store->part));
    Error reserved;
    if (folder[0] != '/' || !file_is_folder(part))
        return;
    if (!path_below(all->setting->project->top, part) && job_add_mount(all->job, part, arena, &reserved) &&
        all->setting->may_overlay && store->marker[0] != '.')
        array_last(all->job->mounts).kind = MOUNT_THROWAWAY;
    set(all, store->variable, folder);
    if (strcmp(store->marker, "pom.xml") == 0)
        set(all, "MAVEN_OPTS", arena_printf(arena, "-Dmaven.repo.local=%s", folder));
}

/* A .pth file names folders to import from, and a finder of setuptools the packages themselves. */
static void add_mirrored(Buffer *list, const char *file, const char *main, const char *top) {
    FileContents contents = {{"", 0}};
    file_read(&contents, file, PATH_FILE_LIMIT, list->arena);
    for (Str rest = contents.bytes; (rest = str_from(rest, str_find(rest, main))).size;) {
        rest = str_from(rest, strlen(main));
        size_t size = 0;
        while (size < rest.size && !is_among(rest.data[size], "\r\n'\""))
            size++;
        Str below = str_slice(rest, 0, size);
        if (size == 0 || rest.data[0] == '/')
            buffer_printf(list, "%s%.*s:", top,
                          STR_ARG(str_ends(str_of(file), ".py") ? str_before_last(below, '/') : below));
    }
}

/* An editable install leads to the main work tree. A linked one has its own files at the same places. */
static void redirect_editable(Stores *all) {
    const Project *project = all->setting->project;
    const char *environment = getenv("VIRTUAL_ENV"), *given = getenv("PYTHONPATH");
    const char *git = project->repository
                          ? file_real_path(repository_paths(project->repository)->common_dir, all->arena)
                          : NULL;
    if (!environment || !git || path_below(project->top, git))
        return;
    glob_t found = {0};
    Buffer list = {.arena = all->arena};
    glob(path_join(all->arena, environment, "lib/*/site-packages/{*.pth,__editable__*.py}"), GLOB_BRACE, NULL,
         &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_mirrored(&list, found.gl_pathv[i], path_parent(all->arena, git), project->top);
    globfree(&found);
    if (list.size)
        set(all, "PYTHONPATH",
            arena_printf(all->arena, "%.*s%s", (int)list.size - !given, list.data, given ? given : ""));
}

StringList stores_add(Job *job, const TestSetting *setting, Arena *arena) {
    Stores all = {job, setting, .arena = arena};
    for (const Store *store = stores; store < stores + COUNT(stores); store++) {
        bool is_used = file_exists(path_join(arena, setting->project->top, store->marker)) ||
                       file_exists(path_join(arena, setting->here, store->marker));
        if (is_used && (setting->may_overlay || !store->needs_writing))
            add_store(&all, store);
    }
    redirect_editable(&all);
    return all.variables;
}
