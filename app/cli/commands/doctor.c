#include "runner/sandbox/doctor.h"
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "report/json_parts.h"
#include "report/terminal.h"

static void write_list(JsonWriter *json, const char *key, const Diagnosis *items, size_t count) {
    json_open_list(json, key);
    for (const Diagnosis *item = items; item < items + count; item++) {
        json_open_row(json, NULL);
        json_write_string(json, "name", item->name);
        json_write_bool(json, "works", item->works);
        json_write_string(json, "detail", item->detail);
        json_write_string(json, "advice", item->advice);
        if (item->enforced)
            controls_write_json(json, item->enforced);
        json_close_object(json);
    }
    json_close_list(json);
}

static void print_note(Terminal *terminal, const char *label, const char *text) {
    if (text && *text)
        terminal_line(terminal, STYLE_PLAIN, "%19s%s%s", "", label, text);
}

static void print_list(Terminal *terminal, const char *title, const Diagnosis *items, size_t count) {
    terminal_line(terminal, STYLE_BOLD, "%s", title);
    for (const Diagnosis *item = items; item < items + count; item++) {
        terminal_print(terminal, STYLE_PLAIN, "  %-12s", item->name);
        terminal_print(terminal, item->works ? STYLE_GREEN : STYLE_YELLOW, item->works ? "yes" : "no ");
        if (item->detail)
            terminal_print(terminal, STYLE_PLAIN, "  %s", item->detail);
        terminal_end_line(terminal);
        if (item->enforced) {
            print_note(terminal, "enforced: ", controls_text(item->enforced, &terminal->arena));
            print_note(terminal, "missing: ", controls_text(~item->enforced, &terminal->arena));
        }
        print_note(terminal, "", item->advice);
    }
}

static ExitCode run(const Arguments *arguments, Error *err) {
    Destination destination;
    if (arguments->operands.count)
        error_set(err, "doctor takes no operand. To try an image, write --image NAME.");
    if (arguments->operands.count || !destination_open(&destination, NULL, arguments->arena, err))
        return EXIT_TROUBLE;
    HostReport host_report = doctor_examine(argument_value(arguments, FLAG_IMAGE), arguments->arena);
    bool can_run =
        host_report.backends[BACKEND_NATIVE].works || host_report.backends[BACKEND_CONTAINER].works;
    if (wants_json(arguments)) {
        JsonWriter json = {.stream = stdout};
        json_open_document(&json);
        json_write_bool(&json, "passed", can_run);
        write_list(&json, "backends", host_report.backends, COUNT(host_report.backends));
        write_list(&json, "toolchains", host_report.toolchains.items, host_report.toolchains.count);
        json_close_object(&json);
    } else {
        Terminal terminal = {.stream = stdout, .colour = destination.colour};
        print_list(&terminal, "Back ends", host_report.backends, COUNT(host_report.backends));
        print_list(&terminal, "Toolchains", host_report.toolchains.items, host_report.toolchains.count);
        arena_free(&terminal.arena);
    }
    if (!destination_close(&destination, err))
        return EXIT_TROUBLE;
    return can_run ? EXIT_PASSED : EXIT_GATE_FAILED;
}

const CliCommand command_doctor = {
    .name = "doctor",
    .operands = "",
    .summary = "Say which sandboxes and toolchains work here",
    .examples = "  assay doctor\n"
                "  assay doctor --image docker.io/library/alpine\n",
    .flags = COMMON_FLAGS | FLAG(IMAGE),
    .run = run,
};
