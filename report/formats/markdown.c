/* Markdown for a pull-request comment or a job summary. It stays well below the size limits of both. */
#include "report/formats/markdown.h"

#include "base/path.h"
#include "base/utf8.h"
#include "report/coverage_wording.h"
#include "report/entries.h"
#include "report/omissions.h"
#include "report/report.h"
#include "report/wording.h"

enum { MOST_ROWS = 30, MOST_ITEMS = 10, LONGEST_CELL = 200 };

/* An underscore inside a word is never emphasis. */
static bool is_markup(Str text, size_t at) {
    bool is_in_word =
        at > 0 && at + 1 < text.size && is_word_byte(text.data[at - 1]) && is_word_byte(text.data[at + 1]);
    return text.data[at] == '_' ? !is_in_word || text.data[at - 1] == '_' || text.data[at + 1] == '_'
                                : strchr("\\`*[]<>&|~$!@#{}%^", text.data[at]) != NULL;
}

/* Entities mean nothing to any Markdown dialect, inside a table or out. */
void markdown_print_plain(FILE *stream, const char *whole) {
    Str text = utf8_prefix(str_of(whole), LONGEST_CELL);
    for (size_t at = 0, size = 0; at < text.size; at += max_size(size, 1)) {
        uint32_t code_point = 0;
        size = utf8_decode(str_from(text, at), &code_point);
        if (size == 0 || is_control_code(code_point))
            fprintf(stream, "&#%d;", UTF8_REPLACEMENT);
        else if (size == 1 && is_markup(text, at))
            fprintf(stream, "&#%u;", code_point);
        else
            fwrite(text.data + at, 1, size, stream);
    }
    fputs(whole[text.size] ? "…" : "", stream);
}

/* Mentions, issue numbers and addresses become links after Markdown is rendered, except in code. */
void markdown_print_code(FILE *stream, const char *text) {
    fputs("<code>", stream);
    markdown_print_plain(stream, text);
    fputs("</code>", stream);
}

void markdown_print_text(FILE *stream, const char *text) {
    bool could_link = strpbrk(text, "@#!") || strstr(text, "://") || strstr(text, "www.");
    (could_link ? markdown_print_code : markdown_print_plain)(stream, text);
}

typedef struct {
    FILE *stream;
    const char *link_base; /* or NULL */
    Arena *arena;
} Page;

static void print_place(const Page *page, const char *path, uint32_t line) {
    fputs(page->link_base ? "[" : "", page->stream);
    markdown_print_code(page->stream, arena_printf(page->arena, "%s:%u", path, line));
    if (page->link_base)
        fprintf(page->stream, "](%s/%s%s#L%u)", page->link_base, path_as_uri(page->arena, path),
                str_ends(str_of(path), ".ipynb") ? "?plain=1" : "", line);
}

static void print_entry(const Page *page, Entry entry) {
    const Finding *finding = entry_lead(entry);
    FILE *stream = page->stream;
    Arena *arena = page->arena;
    fprintf(stream, "| %s | ", severity_names[finding->severity]);
    print_place(page, finding->path, finding->line);
    if (finding->function_name) {
        fputc(' ', stream);
        markdown_print_code(stream, finding->function_name);
    }
    fputs(" | ", stream);
    markdown_print_text(stream, entry_text(entry, arena));
    const char *extraction = extraction_sentence(finding, arena);
    if (extraction)
        fprintf(stream, ". %s", extraction);
    if (finding->related.path) {
        fputs("; ", stream);
        markdown_print_text(stream, finding->related.message);
        fputs(": ", stream);
        print_place(page, finding->related.path, finding->related.line);
    }
    fprintf(stream, " | %s |\n", entry_rules(entry, arena));
}

static void print_table(const Page *page, const char *title, EntryList entries) {
    if (entries.count)
        fprintf(page->stream, "%s\n| Severity | Where | Finding | Rule |\n| --- | --- | --- | --- |\n",
                title);
    for (size_t i = 0; i < min_size(entries.count, MOST_ROWS); i++)
        print_entry(page, entries.items[i]);
    if (entries.count > MOST_ROWS)
        fprintf(page->stream, "\nThese are the worst %d of %s. `assay check --all` lists the rest.\n",
                MOST_ROWS, count_text(page->arena, (double)entries.count, "finding"));
}

void markdown_print_findings(FILE *stream, const Review *review, const char *link_base, Arena *arena) {
    EntryList entries = entries_of(review, arena), bugs = {0}, others = {0};
    for (size_t i = 0; i < entries.count && finding_counts(entry_lead(entries.items[i])); i++) {
        EntryList *list =
            entry_lead(entries.items[i])->rule->category == CATEGORY_MAINTAINABILITY ? &others : &bugs;
        array_push(arena, *list, entries.items[i]);
    }
    const Page page = {stream, link_base, arena};
    print_table(&page, "\n**Bugs and security**\n", bugs);
    print_table(&page, bugs.count ? "\n**Maintainability**\n" : "", others);
}

static void print_improvements(FILE *stream, const Review *review, Arena *arena) {
    ImprovementList list = improvements_of(review, arena);
    if (list.count)
        fprintf(stream, "\n**Better** (%zu)\n\n", list.count);
    for (size_t i = 0; i < min_size(list.count, MOST_ITEMS); i++) {
        fputs("- ", stream);
        markdown_print_code(stream, list.items[i].subject);
        fprintf(stream, ": %s\n", list.items[i].step);
    }
}

void markdown_print_list(FILE *stream, const char *title, StringList items) {
    if (items.count)
        fprintf(stream, "\n**%s** (%zu)\n\n", title, items.count);
    for (size_t i = 0; i < min_size(items.count, MOST_ITEMS); i++) {
        fputs("- ", stream);
        markdown_print_code(stream, items.items[i]);
        fputs("\n", stream);
    }
    if (items.count > MOST_ITEMS)
        fprintf(stream, "- and %zu more\n", items.count - MOST_ITEMS);
}

static void write_report(FILE *stream, const Review *review, const ReportOptions *options) {
    Arena arena = {0};
    fprintf(stream, "### assay %s: %s\n\n", review->passed ? "passed" : "failed",
            counts_text(&arena, review));
    markdown_print_text(stream, scope_sentence(&arena, review));
    fprintf(stream, " %s\n", score_sentence(&arena, &review->summary));
    if (review->gates.count)
        fputs("\n| Gate | Result |\n| --- | --- |\n", stream);
    for (size_t i = 0; i < min_size(review->gates.count, MOST_ROWS); i++) {
        const GateResult *result = &review->gates.items[i];
        fputs("| ", stream);
        markdown_print_text(stream, gate_sentence(&arena, result));
        fprintf(stream, " | %s |\n",
                result->status == GATE_FAILED ? "**failed**" : gate_status_names[result->status]);
    }
    markdown_print_findings(stream, review, options->link_base, &arena);
    markdown_print_list(stream, coverage_gaps_title(review), coverage_gaps(review, &arena));
    OmissionList omissions = omissions_of(review, false, &arena);
    markdown_print_list(stream, "Not reviewed", omission_lines(omissions, true, &arena));
    markdown_print_list(stream, "Left out", omission_lines(omissions, false, &arena));
    markdown_print_list(stream, "Notices", review->notices);
    print_improvements(stream, review, &arena);
    arena_free(&arena);
}

const ReportFormat report_markdown = {"markdown", write_report};
