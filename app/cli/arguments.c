#include "app/cli/arguments.h"

#include <getopt.h>
#include <stdlib.h>

#include "base/suggest.h"

static const CliOption shared_options[FLAG_OWN] = {
    [FLAG_STAGED] = {"--staged", 0, NULL, "review the index against HEAD"},
    [FLAG_SINCE] = {"--since", 0, "REV", "review the working tree against its merge base with REV"},
    [FLAG_UNTIL] = {"--until", 0, "REV", "review that commit in place of the working tree"},
    [FLAG_COMMITS] = {"--commits", 0, "N", "measure each of the latest N commits"},
    [FLAG_FROM] = {"--from", 0, "DATE", "start at a date, as in 2024-05-17 or \"6 months ago\""},
    [FLAG_CONFIG_FROM] = {"--config-from", 0, "REV", "use the rule file and the baseline of that commit"},
    [FLAG_NO_BASELINE] = {"--no-baseline", 0, NULL, "review as if there were no assay-baseline.json"},
    [FLAG_NO_SUPPRESSIONS] = {"--no-suppressions", 0, NULL,
                              "review as if there were no assay-ignore comments"},
    [FLAG_OWNER] = {"--owner", 0, "OWNER",
                    "report only the files that CODEOWNERS gives to that team or person"},
    [FLAG_REPORT] = {"--report", 0, "FORMAT=FILE", "write a further report from the same run; may repeat"},
    [FLAG_CACHE_DIR] = {"--cache-dir", 0, "DIR", "keep the cache there; may repeat, to read further ones"},
    [FLAG_SHARD] = {"--shard", 0, "K/N", "only fill the cache, with share K of N of the files"},
    [FLAG_LIKE] = {"--like", 0, "FILE:LINE", "find functions like the one there"},
    [FLAG_RUN] = {"--run", 0, "CALL", "evaluate CALL in the file of the first hit, in the sandbox"},
    [FLAG_EMBEDDINGS] = {"--embeddings", 0, "URL", "also rank by meaning, sending code to this endpoint"},
    [FLAG_EMBEDDINGS_MODEL] = {"--embeddings-model", 0, "NAME",
                               "its model (default: text-embedding-3-small)"},
    [FLAG_CONFIG] = {"--config", 0, "FILE", "use this rule file, or assay:strict, instead of assay.json"},
    [FLAG_SET] = {"--set", 0, "RULE.OPTION=VALUE", "change one value of the rules; may repeat"},
    [FLAG_PLUGIN] = {"--plugin", 0, "FILE", "load this native plugin, and so run its code; may repeat"},
    [FLAG_PLUGINS_OPTIONAL] = {"--plugins-optional", 0, NULL,
                               "skip the gates on metrics of plugins that are not loaded"},
    [FLAG_NO_EXCLUDE] = {"--no-exclude", 0, NULL, "take in ignored, generated, vendored and excluded files"},
    [FLAG_COVERAGE] = {"--coverage", 0, "FILE", "read LCOV, XML or a Go profile of coverage; may repeat"},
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
    [FLAG_RUNS] = {"--runs", 0, "N", "make each run N times, to find flaky tests"},
    [FLAG_EXPECT_FIX] = {"--expect-fix", 0, NULL, "fail unless something was fixed"},
    [FLAG_ALLOW_TEST_CHANGES] = {"--allow-test-changes", 0, NULL,
                                 "accept changed tests; with =PATTERN, only those files or names", true},
    [FLAG_FORMAT] = {"--format", 0, "FORMAT", "the form of the result"},
    [FLAG_OUTPUT] = {"--output", 'o', "FILE", "write the result there instead of to standard output"},
    [FLAG_NO_SOURCE] = {"--no-source", 0, NULL, "leave the text of the source out of the HTML page"},
    [FLAG_ALL] = {"--all", 0, NULL, "list every finding and left-out file, not only the worst"},
    [FLAG_JOBS] = {"--jobs", 'j', "N", "use N threads (default: all cores)"},
    [FLAG_NO_CACHE] = {"--no-cache", 0, NULL, "measure every file afresh"},
    [FLAG_VERBOSE] = {"--verbose", 'v', NULL, "log each stage with its time, to standard error"},
    [FLAG_HELP] = {"--help", 'h', NULL, "show this help"},
};

const OptionTable *options_of(FlagSet shared, const CliOption own[OWN_FLAG_LIMIT], const OptionHelp help,
                              Arena *arena) {
    OptionTable *table = arena_new(arena, OptionTable, 1);
    /* The commands that run a test suite have limits of their own, and state them. */
    bool runs_suite = (shared & FLAG(ENV)) && !(shared & FLAG(CODE));
    for (Flag flag = 0; flag < FLAG_OWN; flag++) {
        CliOption *option = &table->items[flag];
        if (!(shared >> flag & 1))
            continue;
        *option = shared_options[flag];
        if (help && help[flag])
            option->help = help[flag];
        if (runs_suite && (LIMIT_FLAGS >> flag & 1))
            option->help = str_copy(arena, (Str){option->help, str_find(str_of(option->help), " (default")});
    }
    if (own)
        memcpy(table->items + FLAG_OWN, own, OWN_FLAG_LIMIT * sizeof *own);
    return table;
}

static Flag find_flag(const CliOption *options, Flag count, const char *word) {
    Flag flag = 0;
    while (flag < count && !(options[flag].name &&
                             (word[1] == '-' ? str_is((Str){word, strcspn(word, "=")}, options[flag].name)
                                             : word[1] == options[flag].letter)))
        flag++;
    return flag;
}

static bool refuse_option(const Arguments *arguments, const char *word, Error *err) {
    const char *name = str_copy(arguments->arena, (Str){word, strcspn(word, "=")});
    StringList names = {0};
    if (find_flag(shared_options, FLAG_OWN, word) < FLAG_OWN)
        return fail(err, "this command does not take %s. Add --help to see its options.", name);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (arguments->options->items[flag].name)
            array_push(arguments->arena, names, arguments->options->items[flag].name);
    return fail(err, "unknown option %s. Did you mean %s? Add --help to see them all.", name,
                suggest_nearest(name, names.items, names.count));
}

/* Another option is not taken for a value that was forgotten. */
static bool lacks_value(const char *word, const char *value) {
    return !*value || (str_starts(str_of(value), "--") && !strchr(word, '='));
}

/* getopt_long has just read `word`. It would take any prefix of a name, which a later option could make
 * ambiguous, so the name is looked up whole. */
static bool take_option(Arguments *out, const char *word, Error *err) {
    Flag flag = find_flag(out->options->items, FLAG_COUNT, word);
    if (flag == FLAG_COUNT)
        return refuse_option(out, word, err);
    const CliOption *option = &out->options->items[flag];
    const char *value = optarg ? optarg : "";
    if (option->value && lacks_value(word, value))
        return fail(err, "%s needs a value: %s %s", option->name, option->name, option->value);
    if (!option->value && optarg && (!option->may_have_value || !*value))
        return fail(err, "%s takes no value. Write it alone.", option->name);
    array_push(out->arena, out->values[flag], value);
    return true;
}

/* A search's negated filter, such as -kind:test, only looks like an option. */
static bool is_operand(const char *word, const OptionTable *options) {
    if (word[0] != '-' || !word[1])
        return true;
    return options->items[FLAG_LIKE].name && word[1 + strspn(word + 1, "abcdefghijklmnopqrstuvwxyz")] == ':';
}

/* A switch is declared with an optional value, so that one which is given a value can be told so. */
static const char *declare_options(struct option *longs, const OptionTable *options, Arena *arena) {
    const char *letters = "+:";
    for (const CliOption *option = options->items; option < options->items + FLAG_COUNT; option++) {
        if (option->name)
            *longs++ =
                (struct option){option->name + 2, option->value ? required_argument : optional_argument};
        if (option->letter)
            letters = arena_printf(arena, "%s%c%s", letters, option->letter, option->value ? ":" : "::");
    }
    return letters;
}

bool arguments_parse(Arguments *out, char **words, const OptionTable *options, Arena *arena, Error *err) {
    struct option longs[FLAG_COUNT + 1] = {0};
    const char *letters = declare_options(longs, options, arena);
    int count = 0;
    while (words[count])
        count++;
    *out = (Arguments){options, .arena = arena};
    for (optind = 1; optind < count && strcmp(words[optind], "--") != 0;) {
        const char *word = words[optind];
        if (is_operand(word, options)) {
            array_push(arena, out->operands, word);
            optind++;
            continue;
        }
        optarg = NULL;
        getopt_long(count, words, letters, longs, NULL);
        if (!take_option(out, word, err))
            return false;
    }
    out->leading_operands = out->operands.count;
    for (int i = optind + 1; i < count; i++)
        array_push(arena, out->operands, words[i]);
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
           fail(err, "%s takes a whole number from 1 to %zu, not \"%s\"",
                arguments->options->items[flag].name, largest, text);
}

bool argument_choice(const char *value, const char *what, StringList names, Arena *arena, Error *err) {
    return name_index(value, names.items, names.count) < names.count ||
           fail(err, "unknown %s \"%s\". %s", what, value,
                suggest_sentence(arena, value, names.items, names.count));
}

static void print_formats(FILE *stream, StringList formats) {
    enum { IN_FIRST_LINE = 4 };
    fprintf(stream, "%s (the default)", formats.items[0]);
    for (size_t i = 1; i < formats.count; i++) {
        fputs(i + 1 < formats.count ? "," : " or", stream);
        fprintf(stream, i == IN_FIRST_LINE ? "\n%31s%s" : " %.0s%s", "", formats.items[i]);
    }
    fputc('\n', stream);
}

/* A command's own options are listed first. */
static const CliOption *option_at(const OptionTable *options, size_t position) {
    return &options->items[(FLAG_OWN + position) % FLAG_COUNT];
}

void arguments_print_help(FILE *stream, const OptionTable *options, StringList formats) {
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        const CliOption *option = option_at(options, i);
        char letter[] = {'-', option->letter, ',', '\0'}, usage[64];
        if (!option->name)
            continue;
        snprintf(usage, sizeof usage, "%s %s", option->name, option->value ? option->value : "");
        fprintf(stream, "  %3s %-24s ", option->letter ? letter : "", usage);
        if (option == &options->items[FLAG_FORMAT])
            print_formats(stream, formats);
        else
            fprintf(stream, "%s\n", option->help);
    }
}

void arguments_describe(JsonWriter *json, const OptionTable *options) {
    json_open_list(json, "options");
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        const CliOption *option = option_at(options, i);
        char letter[] = {'-', option->letter, '\0'};
        if (!option->name)
            continue;
        json_open_row(json, NULL);
        json_write_string(json, "name", option->name);
        json_write_string(json, "short", option->letter ? letter : NULL);
        json_write_string(json, "value", option->value);
        json_write_string(json, "help", option->help);
        json_close_object(json);
    }
    json_close_list(json);
}
