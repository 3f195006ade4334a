#include "app/cli/arguments.h"

#include <stdlib.h>

#include "base/suggest.h"

static const struct {
    const char *name;
    char letter;
    const char *value; /* NULL for a switch */
    const char *help;
} options[FLAG_COUNT] = {
    [FLAG_STAGED] = {"--staged", 0, NULL, "review the index against HEAD"},
    [FLAG_SINCE] = {"--since", 0, "REV", "review the working tree against its merge base with REV"},
    [FLAG_UNTIL] = {"--until", 0, "REV", "review that commit in place of the working tree"},
    [FLAG_COMMITS] = {"--commits", 0, "N", "measure each of the latest N commits"},
    [FLAG_FROM] = {"--from", 0, "DATE", "start at a date, as in 2024-05-17 or \"6 months ago\""},
    [FLAG_TIGHTEN] = {"--tighten", 0, NULL, "only lower or remove entries"},
    [FLAG_WARN_ONLY] = {"--warn-only", 0, NULL, "show the findings, but never stop a commit"},
    [FLAG_CONFIG_FROM] = {"--config-from", 0, "REV", "use the rule file and the baseline of that commit"},
    [FLAG_NO_BASELINE] = {"--no-baseline", 0, NULL, "review as if there were no assay-baseline.json"},
    [FLAG_NO_SUPPRESSIONS] = {"--no-suppressions", 0, NULL,
                              "review as if there were no assay-ignore comments"},
    [FLAG_REPORT] = {"--report", 0, "FORMAT=FILE", "write a further report from the same run; may repeat"},
    [FLAG_CACHE_DIR] = {"--cache-dir", 0, "DIR", "keep the cache there; may repeat, to read further ones"},
    [FLAG_SHARD] = {"--shard", 0, "K/N", "only fill the cache, with share K of N of the files"},
    [FLAG_HOST] = {"--host", 0, "ADDRESS", "listen there (default: 127.0.0.1)"},
    [FLAG_PORT] = {"--port", 0, "N", "on that port; 0 picks a free one (default: 8000)"},
    [FLAG_ALLOW_HOST] = {"--allow-host", 0, "NAME",
                         "also answer to this name, as behind a proxy; may repeat"},
    [FLAG_WORKERS] = {"--workers", 0, "N", "requests at a time (default: the cores, at least 4)"},
    [FLAG_SESSIONS] = {"--sessions", 0, "N", "sessions at a time (default: 16)"},
    [FLAG_SESSION_IDLE] = {"--session-idle", 0, "SECONDS",
                           "end a session that is idle so long (default: 600)"},
    [FLAG_LIKE] = {"--like", 0, "FILE:LINE", "find functions like the one there"},
    [FLAG_LIMIT] = {"--limit", 0, "N", "show the best N hits (default: 10)"},
    [FLAG_RUN] = {"--run", 0, "CALL", "evaluate CALL in the file of the first hit, in the sandbox"},
    [FLAG_EMBEDDINGS] = {"--embeddings", 0, "URL", "also rank by meaning, sending code to this endpoint"},
    [FLAG_EMBEDDINGS_MODEL] = {"--embeddings-model", 0, "NAME",
                               "its model (default: text-embedding-3-small)"},
    [FLAG_CONFIG] = {"--config", 0, "FILE", "use this rule file, or assay:strict, instead of assay.json"},
    [FLAG_SET] = {"--set", 0, "RULE.OPTION=VALUE", "change one value of the rules; may repeat"},
    [FLAG_PLUGIN] = {"--plugin", 0, "FILE", "load this native plugin, and so run its code; may repeat"},
    [FLAG_PLUGINS_OPTIONAL] = {"--plugins-optional", 0, NULL,
                               "skip the gates on metrics of plugins that are not loaded"},
    [FLAG_SHIPPED] = {"--shipped", 0, NULL, "test the rules that come with assay too"},
    [FLAG_TOKENS] = {"--tokens", 0, NULL, "show keywords and punctuation too"},
    [FLAG_NO_EXCLUDE] = {"--no-exclude", 0, NULL, "take in ignored, generated, vendored and excluded files"},
    [FLAG_COVERAGE] = {"--coverage", 0, "FILE", "read LCOV, Cobertura, JaCoCo or a Go profile; may repeat"},
    [FLAG_COVERAGE_OPTIONAL] = {"--coverage-optional", 0, NULL,
                                "skip the gates on coverage if none is given"},
    [FLAG_IMPORT] = {"--import", 0, "FILE", "take in another tool's findings, as SARIF; may repeat"},
    [FLAG_COMPILE_COMMANDS] = {"--compile-commands", 0, "FILE",
                               "have libclang read C and C++ as they are built; may repeat"},
    [FLAG_LANGUAGE] = {"--language", 0, "L", "the language of --code, or of a file whose name does not tell"},
    [FLAG_CODE] = {"--code", 0, "TEXT", "run this text"},
    [FLAG_TIME_LIMIT] = {"--time-limit", 0, "SECONDS", "wall time (default: 30)"},
    [FLAG_CPU_LIMIT] = {"--cpu-limit", 0, "SECONDS",
                        "CPU time of all processes together (default: no limit)"},
    [FLAG_MEMORY_LIMIT] = {"--memory-limit", 0, "SIZE", "memory of all processes together (default: 256M)"},
    [FLAG_PROCESS_LIMIT] = {"--process-limit", 0, "N", "processes and threads (default: 64)"},
    [FLAG_OUTPUT_LIMIT] = {"--output-limit", 0, "SIZE", "standard output and error together (default: 1M)"},
    [FLAG_FILE_SIZE_LIMIT] = {"--file-size-limit", 0, "SIZE", "any one file (default: 64M)"},
    [FLAG_DISK_LIMIT] = {"--disk-limit", 0, "SIZE", "all files together (default: 128M)"},
    [FLAG_STDIN] = {"--stdin", 0, "FILE", "the program's input, instead of assay's own"},
    [FLAG_ENV] = {"--env", 0, "NAME=VALUE", "set a variable; may repeat"},
    [FLAG_MOUNT] = {"--mount", 0, "PATH", "show a file or folder, read-only; may repeat"},
    [FLAG_NETWORK] = {"--network", 0, NULL, "let the program use the network"},
    [FLAG_BOX] = {"--box", 0, "ID", "work in that box, under its limits"},
    [FLAG_BACKEND] = {"--backend", 0, "NAME", "native, container, or none for no sandbox"},
    [FLAG_IMAGE] = {"--image", 0, "NAME", "the container's image"},
    [FLAG_STRICT] = {"--strict", 0, NULL, "run nothing unless every control is enforced"},
    [FLAG_USER] = {"--user", 0, "UID:GID", "as root: who the program is outside (default: nobody)"},
    [FLAG_COLLECT] = {"--collect", 0, "PATH", "add a file that the program wrote to the JSON; may repeat"},
    [FLAG_TIMELINE] = {"--timeline", 0, NULL, "add samples of CPU time and memory to the JSON"},
    [FLAG_REVIEW] = {"--review", 0, NULL, "also review the code"},
    [FLAG_PATCH] = {"--patch", 0, "FILE",
                    "compare the working tree with itself patched; - is standard input"},
    [FLAG_RUNS] = {"--runs", 0, "N", "make each run N times, to find flaky tests"},
    [FLAG_EXPECT_FIX] = {"--expect-fix", 0, NULL, "fail unless something was fixed"},
    [FLAG_ALLOW_TEST_CHANGES] = {"--allow-test-changes", 0, NULL,
                                 "accept changed tests; with =PATTERN, only those files or names"},
    [FLAG_APPLY] = {"--apply", 0, NULL, "write the patch to the files"},
    [FLAG_GENERATOR] = {"--generator", 0, "COMMAND",
                        "a tool that reads the diagnosis as JSON and prints a diff"},
    [FLAG_ATTEMPTS] = {"--attempts", 0, "N", "try at most N patches from each source (default: 3)"},
    [FLAG_FORMAT] = {"--format", 0, "FORMAT", "the form of the result"},
    [FLAG_OUTPUT] = {"--output", 'o', "FILE", "write the result there instead of to standard output"},
    [FLAG_BADGE] = {"--badge", 0, "FILE", "also write an SVG badge with the grade"},
    [FLAG_NO_SOURCE] = {"--no-source", 0, NULL, "leave the text of the source out of the HTML page"},
    [FLAG_ALL] = {"--all", 0, NULL, "list every finding and left-out file, not only the worst"},
    [FLAG_SCHEMA] = {"--schema", 0, NULL, "print the JSON Schema of rule files, for editors"},
    [FLAG_JOBS] = {"--jobs", 'j', "N", "use N threads (default: all cores)"},
    [FLAG_NO_CACHE] = {"--no-cache", 0, NULL, "measure every file afresh"},
    [FLAG_VERBOSE] = {"--verbose", 'v', NULL, "log each stage with its time, to standard error"},
    [FLAG_HELP] = {"--help", 'h', NULL, "show this help"},
};

/* Splits `--name=value` and `-j4`. `*attached` is NULL if the word holds no value. */
static Flag find_flag(const char *word, const char **attached) {
    bool is_long = word[1] == '-';
    size_t size = is_long ? strcspn(word, "=") : 2;
    *attached = word[size] ? word + size + is_long : NULL;
    Flag flag = 0;
    while (flag < FLAG_COUNT &&
           !(is_long ? str_is((Str){word, size}, options[flag].name) : word[1] == options[flag].letter))
        flag++;
    return flag;
}

static bool refuse_option(const char *word, Flag flag, FlagSet allowed, Arena *arena, Error *err) {
    if (flag < FLAG_COUNT)
        return fail(err, "this command does not take %s. Add --help to see its options.", options[flag].name);
    StringList names = {0};
    for (flag = 0; flag < FLAG_COUNT; flag++)
        if (allowed >> flag & 1)
            array_push(arena, names, options[flag].name);
    const char *name = str_copy(arena, (Str){word, strcspn(word, "=")});
    return fail(err, "unknown option %s. Did you mean %s? Add --help to see them all.", name,
                suggest_nearest(name, names.items, names.count));
}

/* Another option is not taken for a value that was forgotten. */
static const char *take_value(char ***words) {
    const char *next = (*words)[1];
    return next && !str_starts(str_of(next), "--") ? *++*words : "";
}

/* A switch may take a value only after =, and an empty one must not pass for none. */
static bool is_optional_value(Flag flag, const char *value) {
    return flag == FLAG_ALLOW_TEST_CHANGES && *value;
}

/* Takes the option at `*words`, and its value. */
static bool take_option(Arguments *out, char ***words, FlagSet allowed, Error *err) {
    const char *value = NULL;
    Flag flag = find_flag(**words, &value);
    if (flag == FLAG_COUNT || !(allowed >> flag & 1))
        return refuse_option(**words, flag, allowed, out->arena, err);
    const char *name = options[flag].name, *wanted = options[flag].value;
    if (!wanted && value && !is_optional_value(flag, value))
        return fail(err, "%s takes no value. Write it alone.", name);
    if (!value)
        value = wanted ? take_value(words) : "";
    if (wanted && !*value)
        return fail(err, "%s needs a value: %s %s", name, name, wanted);
    array_push(out->arena, out->values[flag], value);
    return true;
}

/* A search's negated filter, such as -kind:test, only looks like an option. */
static bool is_operand(const char *word, FlagSet allowed) {
    if (word[0] != '-' || !word[1])
        return true;
    return (allowed & FLAG(LIKE)) && word[1 + strspn(word + 1, "abcdefghijklmnopqrstuvwxyz")] == ':';
}

bool arguments_parse(Arguments *out, char **words, FlagSet allowed, Arena *arena, Error *err) {
    *out = (Arguments){.arena = arena};
    for (bool has_options = true; *words; words++) {
        if (!has_options || is_operand(*words, allowed))
            array_push(arena, out->operands, *words);
        else if (strcmp(*words, "--") == 0)
            has_options = false;
        else if (!take_option(out, &words, allowed, err))
            return false;
        if (has_options)
            out->leading_operands = out->operands.count;
    }
    return true;
}

const char *argument_value(const Arguments *arguments, Flag flag) {
    return argument_given(arguments, flag) ? array_last(arguments->values[flag]) : NULL;
}

bool argument_number(size_t *out, const Arguments *arguments, Flag flag, size_t largest, Error *err) {
    const char *text = argument_value(arguments, flag);
    if (!text)
        return true;
    char *end = NULL;
    *out = strtoull(text, &end, 10);
    return (is_digit(text[0]) && !*end && *out >= 1 && *out <= largest) ||
           fail(err, "%s takes a whole number from 1 to %zu, not \"%s\"", options[flag].name, largest, text);
}

bool argument_choice(const char *value, const char *what, StringList names, Arena *arena, Error *err) {
    return name_index(value, names.items, names.count) < names.count ||
           fail(err, "unknown %s \"%s\". %s", what, value,
                suggest_sentence(arena, value, names.items, names.count));
}

static void print_formats(FILE *stream, const char *formats) {
    Str rest = str_of(formats ? formats : "text json"), name = {"", 0};
    str_split(&rest, ' ', &name);
    fprintf(stream, "%.*s (the default)", STR_ARG(name));
    while (str_split(&rest, ' ', &name))
        fprintf(stream, "%s%.*s", rest.size ? ", " : " or ", STR_ARG(name));
    fputc('\n', stream);
}

/* The commands that run a test suite have limits of their own, and state them. */
static Str help_of(Flag flag, FlagSet flags, const OptionHelp own) {
    Str help = str_of(own[flag] ? own[flag] : options[flag].help);
    bool runs_suite = (flags & FLAG(ENV)) && !(flags & FLAG(CODE));
    return runs_suite && (LIMIT_FLAGS >> flag & 1) ? str_slice(help, 0, str_find(help, " (default")) : help;
}

void arguments_print_help(FILE *stream, FlagSet flags, const OptionHelp own, const char *formats) {
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (!(flags >> flag & 1))
            continue;
        char letter[] = {'-', options[flag].letter, ',', '\0'}, usage[64];
        snprintf(usage, sizeof usage, "%s %s", options[flag].name,
                 options[flag].value ? options[flag].value : "");
        fprintf(stream, "  %3s %-24s ", options[flag].letter ? letter : "", usage);
        if (flag == FLAG_FORMAT)
            print_formats(stream, formats);
        else
            fprintf(stream, "%.*s\n", STR_ARG(help_of(flag, flags, own)));
        if (flag == FLAG_FORMAT && !formats && (flags & FLAG(REPORT)))
            fprintf(stream, "%31s%s\n", "", "also html, sarif, markdown, csv, junit, github or gitlab");
    }
}

void arguments_describe(JsonWriter *json, FlagSet flags, const OptionHelp own) {
    json_open_list(json, "options");
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (!(flags >> flag & 1))
            continue;
        char letter[] = {'-', options[flag].letter, '\0'};
        json_open_row(json, NULL);
        json_write_string(json, "name", options[flag].name);
        json_write_string(json, "short", options[flag].letter ? letter : NULL);
        json_write_string(json, "value", options[flag].value);
        json_write_text(json, "help", help_of(flag, flags, own));
        json_close_object(json);
    }
    json_close_list(json);
}
