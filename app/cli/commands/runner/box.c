#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/run_display.h"
#include "app/cli/run_limits.h"
#include "base/suggest.h"
#include "report/json_parts.h"
#include "report/terminal.h"

static const char *limits_text(const Limits *limits, Arena *arena) {
    const char *text = NULL;
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (limits->of[limit] > 0)
            text = arena_printf(arena, "%s%s%s %s", text ? text : "", text ? ", " : "", limit_noun(limit),
                                limit_amount(limit, limits->of[limit], arena));
    return text;
}

static const char *runs_text(const Box *box, Arena *arena) {
    const char *text = NULL;
    for (RunStatus status = 0; status < STATUS_COUNT; status++)
        if (box->runs[status] > 0)
            text = arena_printf(arena, "%s%s%.0f %s", text ? text : "", text ? ", " : "", box->runs[status],
                                status_names[status]);
    return text ? text : "none";
}

static void print_box(const Box *box, const Arguments *arguments) {
    Arena *arena = arguments->arena;
    if (wants_json(arguments)) {
        JsonWriter json = {.stream = stdout};
        json_open_document(&json);
        box_write_json(&json, box);
        json_write_string(&json, "path", box->files);
        json_write_number(&json, "disk_bytes", box_disk_bytes(box));
        json_close_object(&json);
        return;
    }
    const char *size = limit_amount(LIMIT_DISK, box_disk_bytes(box), arena);
    const char *rows[][2] = {{"Box", box->id},
                             {"Files", arena_printf(arena, "%s (%s)", box->files, size)},
                             {"Created", box->created},
                             {"Last used", box->last_used ? box->last_used : "never"},
                             {"Limits", limits_text(&box->limits, arena)},
                             {"Runs", runs_text(box, arena)},
                             {"Totals", arena_printf(arena, "%s at most", usage_text(box->totals, arena))}};
    Terminal terminal = {.stream = stdout};
    for (size_t i = 0; i < COUNT(rows); i++)
        terminal_line(&terminal, STYLE_PLAIN, "%-10s %s", rows[i][0], rows[i][1]);
    arena_free(&terminal.arena);
}

static bool init(Box *box, const Arguments *arguments, Error *err) {
    Limits limits = default_limits;
    if (!read_limit_flags(&limits, arguments, err) || !box_create(box, &limits, arguments->arena, err))
        return false;
    print_box(box, arguments);
    return true;
}

static bool info(Box *box, const Arguments *arguments, Error *err) {
    if (!box_read(box, arguments->arena, err))
        return false;
    print_box(box, arguments);
    return true;
}

static bool cleanup(Box *box, const Arguments *arguments, Error *err) {
    Outcome outcome = {.message =
                           arena_printf(arguments->arena, "Removed the box %s and its files.", box->id)};
    bool ok =
        box_lock(box, announce_wait, err) && box_remove(box, err) && print_outcome(arguments, &outcome, err);
    box_unlock(box);
    return ok;
}

/* `problem` is NULL for a sound box. */
static void write_entry(JsonWriter *json, const Box *box, const char *problem) {
    json_open_object(json, NULL);
    if (problem) {
        json_write_string(json, "id", box->id);
        json_write_string(json, "error", problem);
    } else {
        box_write_json(json, box);
    }
    json_close_object(json);
}

static void print_entry(const Box *box, const char *problem, Arena *arena) {
    Terminal terminal = {.stream = stdout};
    if (problem)
        terminal_line(&terminal, STYLE_PLAIN, "%-20s damaged: %s", box->id, problem);
    else
        terminal_line(&terminal, STYLE_PLAIN, "%-20s created %s, last used %s, runs: %s", box->id,
                      box->created, box->last_used ? box->last_used : "never", runs_text(box, arena));
    arena_free(&terminal.arena);
}

static bool list(Box *box, const Arguments *arguments, Error *err) {
    StringList ids;
    if (!box_list(&ids, arguments->arena, err))
        return false;
    JsonWriter json = {.stream = stdout};
    bool as_json = wants_json(arguments);
    if (as_json) {
        json_open_document(&json);
        json_open_list(&json, "boxes");
    }
    for (size_t i = 0; i < ids.count; i++) {
        bool is_sound =
            box_locate(box, ids.items[i], arguments->arena, err) && box_read(box, arguments->arena, err);
        const char *problem = is_sound ? NULL : err->message;
        if (as_json)
            write_entry(&json, box, problem);
        else
            print_entry(box, problem, arguments->arena);
    }
    if (as_json) {
        json_close_list(&json);
        json_close_object(&json);
    } else if (!ids.count) {
        puts("There are no boxes. Make one with `assay box init ID`.");
    }
    return true;
}

enum { ACTION_INIT, ACTION_LIST, ACTION_INFO, ACTION_CLEANUP };

static bool read_action(size_t *out, const Arguments *arguments, Error *err) {
    const char *names[] = {"init", "list", "info", "cleanup"};
    StringList words = arguments->operands;
    if (words.count &&
        !argument_choice(words.items[0], "action", (StringList){names, COUNT(names)}, arguments->arena, err))
        return false;
    *out = words.count ? name_index(words.items[0], names, COUNT(names)) : ACTION_INIT;
    if (words.count != (*out == ACTION_LIST ? 1 : 2))
        return fail(
            err, "say `assay box init ID`, `assay box list`, `assay box info ID` or `assay box cleanup ID`");
    for (Flag flag = FLAG_TIME_LIMIT; *out != ACTION_INIT && flag <= FLAG_DISK_LIMIT; flag++)
        if (argument_given(arguments, flag))
            return fail(err, "limits are given to `assay box init`, or for one run to `assay run`");
    return true;
}

static ExitCode run(const Arguments *arguments, Error *err) {
    static bool (*const actions[])(Box *, const Arguments *, Error *) = {init, list, info, cleanup};
    size_t action = 0;
    Box box;
    bool ok =
        read_action(&action, arguments, err) &&
        (action == ACTION_LIST || box_locate(&box, arguments->operands.items[1], arguments->arena, err)) &&
        actions[action](&box, arguments, err) && destination_close(&(Destination){.stream = stdout}, err);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_box = {
    .name = "box",
    .operands = "init ID | list | info ID | cleanup ID",
    .summary = "Keep a sandbox's files and limits between runs",
    .examples = "  assay box init demo --memory-limit 1G\n"
                "  assay run --box demo -- sh -c 'echo hello > note'\n"
                "  assay box info demo\n"
                "  assay box cleanup demo\n",
    .flags = COMMON_FLAGS | LIMIT_FLAGS,
    .run = run,
};
