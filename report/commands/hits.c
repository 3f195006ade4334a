#include "report/commands/hits.h"

#include <inttypes.h>
#include <math.h>

#include "base/utf8.h"
#include "report/json_parts.h"
#include "report/terminal.h"

enum { SNIPPET_LINES = 8, LONGEST_SNIPPET = 1000, USUAL_COLUMNS = 160, MARGIN = 10 };

void json_write_hit(JsonWriter *json, const Hit *hit) {
    char snippet[LONGEST_SNIPPET + 1];
    Str lines = utf8_prefix(hit_lines(hit, hit->facts.line, SNIPPET_LINES), LONGEST_SNIPPET);
    snprintf(snippet, sizeof snippet, "%.*s", STR_ARG(lines));
    json_write_string(json, "path", hit->path);
    json_write_number(json, "line", hit->facts.line);
    json_write_number(json, "end_line", hit->facts.end_line);
    json_write_string(json, "name", hit->name);
    json_write_string(json, "qualified_name", hit->qualified_name);
    char content[sizeof "0123456789abcdef"];
    snprintf(content, sizeof content, "%016" PRIx64, hit->facts.text_hash);
    json_write_string(json, "content", content);
    json_write_string(json, "kind", hit_kind(hit));
    json_write_string(json, "language", hit->language);
    json_write_number(json, "score", round(hit->score * 1e6) / 1e6);
    for (Measure measure = 0; !hit->facts.is_class && measure < MEASURE_COUNT; measure++)
        json_write_number(json, measure_names[measure], hit->facts.measures[measure]);
    json_write_string(json, "snippet", snippet);
}

void json_write_search(JsonWriter *json, const SearchResult *result) {
    json_open_list(json, "hits");
    for (size_t i = 0; i < result->hits.count; i++) {
        json_open_row(json, NULL);
        json_write_hit(json, &result->hits.items[i]);
        json_close_object(json);
    }
    json_close_list(json);
    json_write_strings(json, "notices", result->notices);
}

static void print_line(Terminal *terminal, const Hit *hit, uint32_t line, size_t width) {
    Str text = str_replace(&terminal->arena, str_trim(hit_lines(hit, line, 1)), "\t", " ");
    Str shown = utf8_prefix(text, width);
    terminal_print(terminal, STYLE_DIM, "%6u  ", line);
    terminal_line(terminal, STYLE_PLAIN, "%.*s%s", STR_ARG(shown), shown.size < text.size ? "…" : "");
}

static void print_hit(Terminal *terminal, const Hit *hit, size_t width) {
    const uint32_t *measures = hit->facts.measures;
    terminal_print(terminal, STYLE_CYAN, "%s:%u", hit->path, hit->facts.line);
    terminal_print(terminal, STYLE_BOLD, "  %s", hit->qualified_name);
    if (hit->facts.is_class)
        terminal_line(terminal, STYLE_DIM, "  class");
    else
        terminal_line(terminal, STYLE_DIM, "  %u line%s, cyclomatic %u, cognitive %u",
                      measures[MEASURE_CODE_LINES], measures[MEASURE_CODE_LINES] == 1 ? "" : "s",
                      measures[MEASURE_CYCLOMATIC], measures[MEASURE_COGNITIVE]);
    if (hit->matching_line && hit->matching_line < hit->facts.line)
        print_line(terminal, hit, hit->matching_line, width);
    print_line(terminal, hit, hit->facts.line, width);
    if (hit->matching_line > hit->facts.line)
        print_line(terminal, hit, hit->matching_line, width);
}

void report_hits_text(FILE *stream, const SearchResult *result, bool colour, size_t columns) {
    Terminal terminal = {.stream = stream, .colour = colour};
    for (size_t i = 0; i < result->hits.count; i++)
        print_hit(&terminal, &result->hits.items[i],
                  (columns > MARGIN * 2 ? columns : USUAL_COLUMNS) - MARGIN);
    if (result->hits.count == 0)
        terminal_line(&terminal, STYLE_PLAIN, "No hits among %zu functions and classes.", result->symbols);
    arena_free(&terminal.arena);
}
