#include <signal.h>

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "base/escape.h"
#include "base/str.h"
#include "report/json_parts.h"
#include "report/report.h"

static StringList formats_of(const CliCommand *command, Arena *arena) {
    StringList names = {0};
    if (!command->formats && (command->flags & FLAG(REPORT)))
        return report_format_names(arena);
    for (Str rest = str_of(command->formats ? command->formats : "text json"), word;
         str_split(&rest, ' ', &word);)
        array_push(arena, names, str_copy(arena, word));
    return names;
}

static const OptionTable *table_of(const CliCommand *command, Arena *arena) {
    return options_of(command->flags, command->options, command->own_help, arena);
}

static void print_overview(FILE *stream) {
    fputs(
        "assay reviews source code and passes or fails it.\n\nUsage: assay COMMAND [OPTIONS]\n\nCommands:\n",
        stream);
    for (size_t i = 0; i < cli_command_count; i++)
        fprintf(stream, "  %-13s %s\n", cli_commands[i]->name, cli_commands[i]->summary);
    fputs("\nExamples:\n"
          "  assay check                review the project that you are in\n"
          "  assay check --since main   fail only for what a branch adds\n"
          "  assay check --help         the options of a command\n"
          "  assay --version\n"
          "\nExit codes: 0 passed, 1 a gate failed, 2 assay could not do the job.\n",
          stream);
}

static void print_command_help(const CliCommand *command, Arena *arena) {
    printf("%s.\n\nUsage: assay %s [OPTIONS]%s%s\n\nOptions:\n", command->summary, command->name,
           *command->operands ? " " : "", command->operands);
    arguments_print_help(stdout, table_of(command, arena), formats_of(command, arena));
    printf("\nExamples:\n%s", command->examples);
}

static const CliCommand *find_command(const char *name, Arena *arena, Error *err) {
    StringList names = {0};
    for (size_t i = 0; i < cli_command_count; i++) {
        if (strcmp(cli_commands[i]->name, name) == 0)
            return cli_commands[i];
        array_push(arena, names, cli_commands[i]->name);
    }
    if (name[0] == '-')
        error_set(err, "the command comes before any option, as in `assay check %s`. See `assay --help`.",
                  name);
    else
        argument_choice(name, "command", names, arena, err);
    return NULL;
}

static bool has_known_format(const CliCommand *command, const Arguments *arguments, Error *err) {
    const char *format = argument_value(arguments, FLAG_FORMAT);
    return !format ||
           argument_choice(format, "format", formats_of(command, arguments->arena), arguments->arena, err);
}

static ExitCode print_version(char **words, Arena *arena, Error *err) {
    Arguments arguments;
    bool ok = arguments_parse(&arguments, words, options_of(FLAG(FORMAT), NULL, NULL, arena), arena, err) &&
              print_outcome(&arguments, &(Outcome){.message = "assay " ASSAY_VERSION}, err);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

/* The manual page and the shells' completions are made from this. */
static void describe_commands(Arena *arena) {
    JsonWriter json = {.stream = stdout};
    json_open_document(&json);
    json_open_list(&json, "commands");
    for (size_t i = 0; i < cli_command_count; i++) {
        json_open_object(&json, NULL);
        json_write_string(&json, "name", cli_commands[i]->name);
        json_write_string(&json, "operands", cli_commands[i]->operands);
        json_write_string(&json, "summary", cli_commands[i]->summary);
        json_write_string(&json, "examples", cli_commands[i]->examples);
        json_write_strings(&json, "formats", formats_of(cli_commands[i], arena));
        arguments_describe(&json, table_of(cli_commands[i], arena));
        json_close_object(&json);
    }
    json_close_list(&json);
    json_close_object(&json);
}

static ExitCode print_help(char **words, Arena *arena, Error *err) {
    Arguments arguments;
    if (!arguments_parse(&arguments, words, options_of(FLAG(FORMAT), NULL, NULL, arena), arena, err))
        return EXIT_TROUBLE;
    if (wants_json(&arguments))
        describe_commands(arena);
    else
        print_overview(stdout);
    return EXIT_PASSED;
}

static ExitCode dispatch(char **words, Arena *arena, Error *err) {
    bool wants_help = str_in(str_of(words[0]), "help --help -h");
    if (wants_help && (!words[1] || words[1][0] == '-'))
        return print_help(words, arena, err);
    if (str_in(str_of(words[0]), "version --version -V"))
        return print_version(words, arena, err);
    Arguments arguments;
    const CliCommand *command = find_command(words[wants_help], arena, err);
    if (!command || !arguments_parse(&arguments, words + wants_help, table_of(command, arena), arena, err))
        return EXIT_TROUBLE;
    if (!wants_help && !argument_given(&arguments, FLAG_HELP))
        return has_known_format(command, &arguments, err) ? command->run(&arguments, err) : EXIT_TROUBLE;
    print_command_help(command, arena);
    return EXIT_PASSED;
}

int main(int count, char **words) {
    if (count < 2) {
        print_overview(stderr);
        return EXIT_TROUBLE;
    }
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then a failed write, like a full disk */
    Arena arena = {0};
    Error err = {""};
    ExitCode code = dispatch(words + 1, &arena, &err);
    if (code == EXIT_TROUBLE) {
        fputs("assay: ", stderr);
        print_escaped(stderr, err.message);
        fputc('\n', stderr);
    }
    arena_free(&arena);
    return (int)code;
}
