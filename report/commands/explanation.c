/* What `assay explain` prints. */
#include "base/buffer.h"
#include "base/utf8.h"
#include "report/commands/side_by_side.h"
#include "report/json_parts.h"
#include "report/report.h"
#include "report/rule_pages.h"
#include "report/terminal.h"

enum { LONGEST_LINE = 200, LONGEST_REASONS = 100 };

static const char *points_text(Arena *arena, uint32_t points) {
    return points ? arena_printf(arena, "+%u", points) : "";
}

/* Prints one line of source with the points from `*next` on that lie in it. */
static void print_line(Terminal *terminal, const Explanation *explanation, uint32_t line, Str source,
                       size_t *next) {
    Arena *arena = &terminal->arena;
    Buffer reasons = {.arena = arena};
    uint32_t cyclomatic = line == explanation->function.line, cognitive = 0;
    for (; *next < explanation->points.count && explanation->points.items[*next].line <= line; ++*next) {
        const Point *point = &explanation->points.items[*next];
        cyclomatic += point->cyclomatic;
        cognitive += point->cognitive;
        if (reasons.size < LONGEST_REASONS)
            buffer_printf(&reasons, "%s%s%s", reasons.size ? ", " : "  <- ", point->construct,
                          point->nesting ? arena_printf(arena, " at depth %u", point->nesting) : "");
    }
    bool is_in_block = line >= explanation->extraction.line && line <= explanation->extraction.end_line;
    terminal_print(terminal, STYLE_DIM, "%6u ", line);
    terminal_print(terminal, STYLE_YELLOW, "%5s %5s ", points_text(arena, cyclomatic),
                   points_text(arena, cognitive));
    terminal_print(terminal, is_in_block ? STYLE_CYAN : STYLE_DIM, "%s ", is_in_block ? ">" : "|");
    terminal_print(terminal, STYLE_PLAIN, "%s",
                   str_replace(arena, utf8_prefix(source, LONGEST_LINE), "\t", "    ").data);
    terminal_line(terminal, STYLE_DIM, "%s", buffer_str(&reasons).data);
    arena_reset(arena);
}

void report_explanation_text(FILE *stream, const Explanation *explanation, const ReportOptions *options) {
    Terminal terminal = {.stream = stream, .colour = options->colour};
    const FunctionFacts *function = &explanation->function;
    const Extraction *block = &explanation->extraction;
    terminal_line(&terminal, STYLE_BOLD, "%s:%u:%u: %s", explanation->path, function->line, function->column,
                  explanation->name);
    terminal_line(&terminal, STYLE_PLAIN, "cyclomatic %u, cognitive %u, nesting %u, code lines %u",
                  function->cyclomatic, function->cognitive, function->nesting, function->code_lines);
    if (function->charged[CHARGE_FLAT_CYCLOMATIC] < function->cyclomatic)
        terminal_line(&terminal, STYLE_PLAIN,
                      "With flat_switch, the rule counts a cyclomatic complexity of %u.",
                      function->charged[CHARGE_FLAT_CYCLOMATIC]);
    if (function->charged[CHARGE_COGNITIVE] < function->cognitive)
        terminal_line(&terminal, STYLE_PLAIN, "The rule counts a cognitive complexity of %u.",
                      function->charged[CHARGE_COGNITIVE]);
    terminal_end_line(&terminal);
    terminal_line(&terminal, STYLE_DIM, "  line cyclo cogni");
    size_t next = 0;
    uint32_t line = function->start_line;
    for (Str rest = explanation->source, source; str_split(&rest, '\n', &source); line++)
        print_line(&terminal, explanation, line, source, &next);
    terminal_end_line(&terminal);
    if (block->construct)
        terminal_line(
            &terminal, STYLE_BOLD,
            "Extract the %s at lines %u-%u (marked >): cognitive complexity %u → %u here, and %u in the new function.",
            block->construct, block->line, block->end_line, function->charged[CHARGE_COGNITIVE],
            block->remaining, block->extracted);
    else
        terminal_line(&terminal, STYLE_PLAIN, "No single block is worth extracting.");
    side_by_side_text(&terminal, explanation, options->columns);
    arena_free(&terminal.arena);
}

static void write_points(JsonWriter *json, const Explanation *explanation) {
    json_open_list(json, "points");
    for (size_t i = 0; i < explanation->points.count; i++) {
        const Point *point = &explanation->points.items[i];
        json_open_row(json, NULL);
        json_write_number(json, "line", point->line);
        json_write_string(json, "construct", point->construct);
        json_write_number(json, "cyclomatic", point->cyclomatic);
        json_write_number(json, "cognitive", point->cognitive);
        json_close_object(json);
    }
    json_close_list(json);
}

void report_explanation_json(FILE *stream, const Explanation *explanation) {
    JsonWriter json = {.stream = stream};
    const Extraction *block = &explanation->extraction;
    json_open_document(&json);
    json_write_string(&json, "path", explanation->path);
    json_write_string(&json, "function", explanation->name);
    json_write_function_numbers(&json, &explanation->function);
    write_points(&json, explanation);
    if (block->construct) {
        json_open_row(&json, "extract");
        json_write_string(&json, "construct", block->construct);
        json_write_number(&json, "line", block->line);
        json_write_number(&json, "end_line", block->end_line);
        json_write_number(&json, "cognitive_remaining", block->remaining);
        json_write_number(&json, "cognitive_extracted", block->extracted);
        json_close_object(&json);
    }
    side_by_side_json(&json, &explanation->partner);
    json_close_object(&json);
}

void report_rule_page(FILE *stream, const Settings *settings, const Rule *rule, bool as_json) {
    Arena arena = {0};
    const char *page = rule_page(settings, rule, &arena);
    const char *name = rule->id;
    if (as_json) {
        JsonWriter json = {.stream = stream};
        json_open_document(&json);
        json_write_string(&json, "rule", name);
        json_write_string(&json, "what", rule->what);
        json_write_string(&json, "why", rule_reason(rule));
        json_write_string(&json, "markdown", page);
        json_write_string(&json, "languages", rule->languages);
        json_write_string(&json, "before", rule->before);
        json_write_string(&json, "bad", rule->bad);
        json_write_string(&json, "good", rule->good);
        json_write_string(&json, "example_options", rule->example_options);
        json_close_object(&json);
    } else {
        Terminal terminal = {.stream = stream};
        Str rest = str_of(arena_printf(&arena, "%s\n\n%s", name, page));
        for (Str line; str_split(&rest, '\n', &line);)
            terminal_line(&terminal, STYLE_PLAIN, "%.*s", STR_ARG(line));
        arena_free(&terminal.arena);
    }
    arena_free(&arena);
}
