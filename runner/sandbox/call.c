#include "runner/sandbox/call.h"

#include "base/buffer.h"
#include "base/path.h"
#include "runner/sandbox/runtime.h"

extern const char *const embedded_call_py, *const embedded_call_cjs, *const embedded_call_c_in,
                                                                         *const embedded_call_cpp_in;

static const struct {
    const char *language, *name;
    const char *const *text;
    bool is_compiled;
} drivers[] = {{"python", "snippet.py", &embedded_call_py, false},
               {"javascript", "snippet.cjs", &embedded_call_cjs, false},
               {"c", "snippet.c", &embedded_call_c_in, true},
               {"cpp", "snippet.cpp", &embedded_call_cpp_in, true}};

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

/* The linker drops the functions that the call does not reach, and with them what they lack. */
static void add_compiler_arguments(StringList *arguments, const Call *call, const char *expression,
                                   Arena *arena) {
    const char *added[] = {
        "-w",
        "-ffunction-sections",
        "-fdata-sections",
        "-Wl,--gc-sections",
        "-Dmain=assay_own_main",
        arena_printf(arena, "-DASSAY_CALL=%s", str_replace(arena, str_of(expression), "\n", " ").data),
        arena_printf(arena, "-I%s", call->top),
        arena_printf(arena, "-I%s/include", call->top),
        arena_printf(arena, "-I%s/src", call->top),
        "-include",
        path_join(arena, call->top, call->path)};
    for (size_t i = 0; i < COUNT(added); i++)
        array_push(arena, *arguments, added[i]);
}

bool job_set_call(Job *job, const Call *call, Arena *arena, Error *err) {
    size_t kind = 0;
    while (kind < COUNT(drivers) && strcmp(drivers[kind].language, call->language) != 0)
        kind++;
    if (kind == COUNT(drivers))
        return fail(err, "cannot call %s in %s: only python, javascript, c and cpp can be called, not %s.",
                    call->name, call->path, call->language);
    Str text = str_trim(str_of(call->expression));
    if (text.size == 0 || text.size > LONGEST_CALL)
        return fail(err, "a call is an expression of at most %d KB, such as %s(1, 2).", LONGEST_CALL >> 10,
                    call->name);
    const char *expression =
        arena_printf(arena, "%s%.*s", is_only_arguments(text) ? call->name : "", STR_ARG(text));
    const char *arguments[] = {call->top, path_join(arena, call->top, call->path), expression};
    Source source = {
        call->language, drivers[kind].name, str_of(*drivers[kind].text), {arguments, COUNT(arguments)}};
    job->has_channel = true;
    if (!job_add_mount(job, call->top, arena, err) || !job_set_source(job, &source, arena, err))
        return false;
    if (drivers[kind].is_compiled)
        add_compiler_arguments(&job->steps[STEP_COMPILE].arguments, call, expression, arena);
    return true;
}

void result_write_value(JsonWriter *json, const RunResult *result) {
    json_write_text(json, "value", result->reply.size ? result->reply : (Str){0});
}
