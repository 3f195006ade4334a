#include "runner/sandbox/call_native.h"

#include "analyzers/external/clang/database.h"
#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"
#include "runner/sandbox/toolchain.h"

extern const char *const embedded_link_sh, *const embedded_overlay_sh;

static void add_words(StringList *list, const char *const *words, size_t count, Arena *arena) {
    for (size_t i = 0; i < count; i++)
        array_push(arena, *list, words[i]);
}

static StringList start_script(Job *job, const Call *call, const char *script, Arena *arena) {
    const char *words[] = {"sh", "build.sh", call->top, path_join(arena, job->scratch_folder, "program")};
    StringList command = {0};
    array_push(arena, job->files, (JobFile){"build.sh", str_of(script)});
    add_words(&command, words, COUNT(words), arena);
    return command;
}

/* A header is compiled as the first file of the database is. */
static const CompileUnit *find_unit(const Call *call, const char *file, Arena *arena) {
    static const char *const places[] = {"compile_commands.json", "build/compile_commands.json"};
    CompileUnitList units = {0};
    for (size_t i = 0; !units.count && i < COUNT(places); i++)
        if (!compile_database_read(&units, path_join(arena, call->top, places[i]), arena, &(Error){0}))
            units.count = 0;
    for (size_t i = 0; i < units.count; i++)
        if (strcmp(path_normalize(arena, units.items[i].source), file) == 0)
            return &units.items[i];
    return units.count ? units.items : NULL;
}

/* Only the flags that say what the text means, since the database may be for another compiler. */
static void add_unit_flags(StringList *command, const CompileUnit *unit, Arena *arena) {
    for (size_t i = 0; i + 1 < unit->flags.count; i++) {
        Str flag = str_of(unit->flags.items[i]);
        bool is_path = str_in(flag, "-I -isystem -iquote -idirafter");
        if (!is_path && !str_in(flag, "-D -U"))
            continue;
        const char *value = unit->flags.items[++i];
        array_push(arena, *command, flag.data);
        array_push(arena, *command, is_path ? path_join(arena, unit->directory, value) : value);
    }
}

/* With a section for each function, the linker drops those that the call does not reach. */
void job_compile_c_call(Job *job, const Call *call, Arena *arena) {
    const char *file = path_join(arena, call->top, call->path), *source = array_last(job->files).path;
    bool is_cpp = strcmp(call->language, "cpp") == 0;
    StringList command = start_script(job, call, embedded_link_sh, arena);
    const char *start[] = {
        source,
        file,
        is_cpp ? "c++" : "cc",
        is_cpp ? "-std=gnu++20" : "-D_GNU_SOURCE",
        "-O2",
        "-w",
        "-pthread",
        "-ffunction-sections",
        "-fdata-sections",
        "-Dmain=assay_own_main",
        arena_printf(arena, "-DASSAY_CALL=%s", str_replace(arena, str_of(call->expression), "\n", " ").data)};
    const char *folders[] = {arena_printf(arena, "-I%s", call->top),
                             arena_printf(arena, "-I%s/include", call->top),
                             arena_printf(arena, "-I%s/src", call->top)};
    const CompileUnit *unit = find_unit(call, file, arena);
    add_words(&command, start, COUNT(start), arena);
    if (unit)
        add_unit_flags(&command, unit, arena);
    add_words(&command, folders, COUNT(folders), arena);
    job->steps[STEP_COMPILE].arguments = command;
}

void job_compile_go_call(Job *job, const Call *call, Arena *arena) {
    StringList command = start_script(job, call, embedded_overlay_sh, arena);
    array_push(arena, command, path_join(arena, call->top, call->path));
    array_push(arena, command, call->expression);
    job->steps[STEP_COMPILE].arguments = command;
    const char *modules = go_folder("GOMODCACHE", arena);
    if (modules[0] == '/' && file_is_folder(modules) && !path_below(call->top, modules) &&
        job_add_mount(job, modules, arena, &(Error){0}))
        array_push(arena, job->environment, arena_printf(arena, "GOMODCACHE=%s", modules));
}
