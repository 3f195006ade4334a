/* From a tool's arguments to the words of its command. No argument can become an option. */
#include "app/mcp/tools.h"

#include <errno.h>

#include "base/path.h"

enum { USUAL_LIMIT = 10 };

bool tool_resolve(const char **out, const char *path, const ToolCall *call, Error *err) {
    const char *top = call->setting->top,
               *named = path_normalize(call->arena, path_join(call->arena, top, path));
    *out = file_real_path(named, call->arena);
    if (!*out && path_below(top, named))
        return fail(err, "cannot read %s: %s. Give a path from the top of the project.", path,
                    file_error_text(errno));
    const char *inside = *out ? path_below(top, *out) : NULL;
    return (inside && !str_contains(str_of(arena_printf(call->arena, "/%s/", inside)), "/.git/")) ||
           fail(err, "%s is outside the project, and no tool reads there.", path);
}

size_t tool_limit(const ToolCall *call) {
    const Json *limit = json_at(call->arguments, "limit", JSON_NUMBER);
    return limit ? (size_t)limit->number : USUAL_LIMIT;
}

static bool words_of_explain(StringList *words, const ToolCall *call, Error *err) {
    const char *rule = json_string_at(call->arguments, "rule"),
               *path = json_string_at(call->arguments, "path");
    const Json *line = json_at(call->arguments, "line", JSON_NUMBER);
    array_push(call->arena, *words, "--");
    if (rule && !path) {
        array_push(call->arena, *words, rule_id_from(path_name(rule), call->arena));
        return true;
    }
    if (!path || !line)
        return fail(err, "give either `rule`, or `path` and `line`.");
    if (!tool_resolve(&path, path, call, err))
        return false;
    const char *here = file_real_path(".", call->arena);
    array_push(call->arena, *words,
               arena_printf(call->arena, "%s:%.0f", here ? path_relative(call->arena, here, path) : path,
                            line->number));
    return true;
}

static bool words_of_search(StringList *words, const ToolCall *call, Error *err) {
    (void)err;
    array_push(call->arena, *words, arena_printf(call->arena, "--limit=%zu", tool_limit(call)));
    array_push(call->arena, *words, "--");
    array_push(call->arena, *words, json_string_at(call->arguments, "query"));
    return true;
}

/* Whoever starts the server chooses the command, or else the project does. A model never does. */
static bool words_of_verify(StringList *words, const ToolCall *call, Error *err) {
    (void)err;
    const ToolSetting *setting = call->setting;
    const Json *tests = json_at(call->arguments, "must_fix", JSON_ARRAY),
               *mutate = json_at(call->arguments, "mutate", JSON_BOOLEAN);
    for (const Json *test = tests ? tests->first : NULL; test; test = test->next)
        array_push(call->arena, *words, arena_printf(call->arena, "--must-fix=%s", test->string));
    if (mutate && mutate->number)
        array_push(call->arena, *words, "--mutate");
    if (setting->request.since)
        array_push(call->arena, *words, arena_printf(call->arena, "--since=%s", setting->request.since));
    array_push(call->arena, *words, "--");
    for (size_t i = 0; i < setting->test_command.count; i++)
        array_push(call->arena, *words, setting->test_command.items[i]);
    return true;
}

const Tool *tool_named(const char *name) {
    static const Tool tools[] = {
        {"check", tool_check},
        {"explain", NULL, words_of_explain},
        {"search", NULL, words_of_search, "hits notices"},
        {"verify", NULL, words_of_verify,
         "verdict passed reason tests test_faults unloaded diagnoses findings mutants notes", true},
    };
    for (size_t i = 0; name && i < COUNT(tools); i++)
        if (strcmp(tools[i].name, name) == 0)
            return &tools[i];
    return NULL;
}
