#include "runner/sandbox/call.h"

#include "base/buffer.h"
#include "base/path.h"
#include "runner/sandbox/call_native.h"
#include "runner/sandbox/runtime.h"

extern const char *const embedded_call_py, *const embedded_call_cjs;
extern const char *const embedded_call_c_in, *const embedded_call_cpp_in;
extern const char *const embedded_typescript_cjs, *const embedded_babel_min_js;

static void add_typescript(Job *job, const Call *call, Arena *arena) {
    (void)call;
    array_push(arena, job->files, (JobFile){"typescript.cjs", str_of(embedded_typescript_cjs)});
    array_push(arena, job->files, (JobFile){"babel.cjs", str_of(embedded_babel_min_js)});
}

typedef struct {
    const char *language, *runtime, *name;
    const char *const *text; /* NULL if `prepare` writes the program */
    void (*prepare)(Job *job, const Call *call, Arena *arena);
} Driver;

static const Driver drivers[] = {
    {"python", "python", "snippet.py", &embedded_call_py},
    {"javascript", "javascript", "snippet.cjs", &embedded_call_cjs},
    {"typescript", "javascript", "snippet.cjs", &embedded_call_cjs, add_typescript},
    {"go", "go", "snippet.go", NULL, job_compile_go_call},
    {"c", "c", "snippet.c", &embedded_call_c_in, job_compile_c_call},
    {"cpp", "cpp", "snippet.cpp", &embedded_call_cpp_in, job_compile_c_call}};

static const Driver *driver_of(const char *language) {
    for (size_t i = 0; i < COUNT(drivers); i++)
        if (strcmp(drivers[i].language, language) == 0)
            return &drivers[i];
    return NULL;
}

const char *call_obstacle(const char *path, const char *language, Arena *arena) {
    Str extension = str_after_last(str_of(path), '.');
    if (!driver_of(language))
        return arena_printf(
            arena, "Only python, javascript, typescript, go, c and cpp can be called, not %s.", language);
    if (str_in(extension, "vue svelte astro ipynb cu cuh ino jsx pyi"))
        return arena_printf(arena, "The code of a .%.*s file runs only with its own tools.",
                            STR_ARG(extension));
    return str_ends(str_of(path), "_test.go") ? "Go builds a file of tests only for `go test`." : NULL;
}

/* One past the character at `at`, or past the string that starts there. */
static size_t skip_piece(Str text, size_t at) {
    char first = text.data[at++];
    if (!strchr("\"'`", first))
        return at;
    while (at < text.size && text.data[at] != first)
        at += 1 + (text.data[at] == '\\');
    return min_size(at + 1, text.size);
}

static bool is_only_arguments(Str text) {
    size_t end = 0;
    for (int depth = 0; end < text.size && (end == 0 || depth > 0); end = skip_piece(text, end))
        depth += (text.data[end] == '(') - (text.data[end] == ')');
    return str_starts(text, "(") && end == text.size;
}

bool job_set_call(Job *job, const Call *call, Arena *arena, Error *err) {
    const Driver *driver = driver_of(call->language);
    const char *obstacle = call_obstacle(call->path, call->language, arena);
    if (obstacle || !driver)
        return fail(err, "cannot call %s in %s. %s", call->name, call->path, obstacle);
    Str text = str_trim(str_of(call->expression));
    if (text.size == 0 || text.size > LONGEST_CALL)
        return fail(err, "a call is an expression of at most %d KB, such as %s(1, 2).", LONGEST_CALL >> 10,
                    call->name);
    Call whole = *call;
    whole.expression =
        arena_printf(arena, "%s%.*s", is_only_arguments(text) ? call->name : "", STR_ARG(text));
    const char *arguments[] = {call->top, path_join(arena, call->top, call->path), whole.expression};
    Source source = {driver->runtime,
                     driver->name,
                     str_of(driver->text ? *driver->text : ""),
                     {arguments, COUNT(arguments)}};
    job->has_channel = true;
    if (!job_add_mount(job, call->top, arena, err) || !job_set_source(job, &source, arena, err))
        return false;
    if (driver->prepare)
        driver->prepare(job, &whole, arena);
    return true;
}

void result_write_value(JsonWriter *json, const RunResult *result) {
    json_write_text(json, "value", result->reply.size ? result->reply : (Str){0});
}
