#include "support.h"

#include "analyzers/languages/languages.h"
#include "gates/config/rule_file.h"
#include "model/registry.h"
#include "rules/rules.h"

/* The files are "a.json", "b.json" and "team/c.json". */
typedef struct {
    const char *name, *files[3], *assignment;
    const char *path; /* with `expected`, the file whose function-length limit is looked up */
    double expected;  /* -1 if the rule is off */
} Case;

static bool read_file(Str *out, void *context, const char *path, Error *err) {
    static const char *const names[] = {"a.json", "b.json", "team/c.json"};
    const Case *row = context;
    for (size_t i = 0; i < COUNT(names); i++) {
        if (strcmp(path, names[i]) == 0 && row->files[i]) {
            *out = str_of(row->files[i]);
            return true;
        }
    }
    return fail(err, "absent");
}

#define LENGTH(value) "\"rules\": {\"function-length\": " value "}"
#define MAX(number) LENGTH("{\"max\": " #number "}")

static const Case cases[] = {
    {"the default", {"{}"}, NULL, "x.c", 100},
    {"strict", {"{\"extends\": \"assay:strict\"}"}, NULL, "x.c", 60},
    {"a file wins over what it extends",
     {"{" MAX(7) ", \"extends\": [\"b.json\"]}", "{" MAX(8) "}"},
     NULL,
     "x.c",
     7},
    {"a second parent does not bring the default back",
     {"{\"extends\": [\"assay:strict\", \"b.json\"]}", "{\"extends\": [\"assay:default\"]}"},
     NULL,
     "x.c",
     60},
    {"paths start at the file",
     {"{\"extends\": \"team/c.json\"}", "{" MAX(8) "}", "{\"extends\": \"../b.json\"}"},
     NULL,
     "x.c",
     8},
    {"extending nothing", {"{\"extends\": []}"}, NULL, "x.c", -1},
    {"an override", {"{\"overrides\": [{\"paths\": [\"old/\"], " MAX(9) "}]}"}, NULL, "old/x.c", 9},
    {"an override needs both conditions",
     {"{\"overrides\": [{\"paths\": [\"old/\"], \"languages\": [\"go\"], " MAX(9) "}]}"},
     NULL,
     "old/x.c",
     100},
    {"a team's file",
     {"{\"overrides\": [{\"paths\": \"team/\", \"extends\": \"team/c.json\"}]}", NULL, "{" MAX(5) "}"},
     NULL,
     "team/x.c",
     5},
    {"a team's file stays in its folder",
     {"{\"overrides\": [{\"paths\": \"team/\", \"extends\": \"team/c.json\"}]}", NULL,
      "{\"overrides\": [{\"paths\": \"*.c\", " MAX(5) "}]}"},
     NULL,
     "x.c",
     100},
    {"an override turns a rule on",
     {"{" LENGTH("\"off\"") ", \"overrides\": [{\"paths\": \"*.c\", " MAX(9) "}]}"},
     NULL,
     "x.c",
     9},
    {"--set wins over an override",
     {"{\"overrides\": [{\"paths\": \"*.c\", " MAX(9) "}]}"},
     "function-length.max=3",
     "x.c",
     3},
    {"--set turns a rule off", {"{}"}, "function-length=off", "x.c", -1},
};

static Settings load(void **state) {
    const Case *row = *state;
    SettingsRequest request = {
        .file = "a.json", .languages = language_ids(&test_arena), .reader = {read_file, *state}};
    Settings settings;
    Error err = {""};
    if (row->assignment)
        array_push(&test_arena, request.assignments, row->assignment);
    settings_load(&settings, &request, &test_arena, &err);
    assert_string_equal(err.message, "");
    return settings;
}

static void test_resolution(void **state) {
    const Case *row = *state;
    Settings settings = load(state);
    ReviewFile file = {.rules = settings_rules_for(&settings, row->path, "c", &test_arena)};
    const Rule *rule = builtin_rule_find("function-length");
    assert_float_equal(rule_covers(&file, rule) ? file_option(&file, rule, &option_max) : -1, row->expected,
                       0);
}

#define TOOL(id, level) "\"rules\": {\"" id "\": \"" level "\"}"

/* Here `expected` is the severity of a rule that is declared after the files were read. */
static const Case tool_cases[] = {
    {"its own severity", {"{" TOOL("other/*", "off") "}"}, NULL, "x.c", SEVERITY_WARNING},
    {"named", {"{" TOOL("tool/a.b", "error") "}"}, NULL, "x.c", SEVERITY_ERROR},
    {"all of a tool", {"{" TOOL("tool/*", "off") "}"}, NULL, "x.c", -1},
    {"an inherited override wins",
     {"{\"extends\": \"b.json\", " TOOL("tool/a.b", "error") "}",
      "{\"overrides\": [{\"paths\": \"*.c\", " TOOL("tool/a.b", "note") "}]}"},
     NULL,
     "x.c",
     SEVERITY_NOTE},
    {"--set with dots in the id", {"{}"}, "tool/a.b=off", "x.c", -1},
    {"--set with an option",
     {"{\"overrides\": [{\"paths\": \"*.c\", " TOOL("tool/*", "off") "}]}"},
     "tool/a.b.severity=error",
     "x.c",
     SEVERITY_ERROR},
};

static void test_tool_rule(void **state) {
    const Case *row = *state;
    Settings settings = load(state);
    Registry *registry = settings.registry;
    const Rule *rule = registry_declare(registry, tool_rule("tool/a.b", "", SEVERITY_WARNING, "--import"));
    bool is_on = registry_option(registry, rule, &option_enabled, row->path, "c") != 0;
    assert_ptr_equal(registry_find(registry, "tool/a.b"), rule);
    assert_float_equal(is_on ? registry_option(registry, rule, &option_severity, row->path, "c") : -1,
                       row->expected, 0);
}

int main(void) {
    return RUN_ROWS(test_resolution, cases) + RUN_ROWS(test_tool_rule, tool_cases);
}
