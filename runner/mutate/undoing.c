#include "base/hash.h"
#include "runner/log/match.h"
#include "runner/mutate/mutant.h"
#include "sources/git/hunks.h"

/* A run of added and removed lines. */
typedef struct {
    uint32_t first, end; /* the added ones, by their numbers after the change */
    Buffer removed;
} Run;

static uint32_t start_of_line(const Outline *outline, uint32_t line) {
    return line <= outline->line_starts.count ? outline->line_starts.items[line - 1]
                                              : (uint32_t)outline->text.size;
}

static bool is_remark(Str line) {
    line = str_trim(line);
    return !line.size || str_starts(line, "//") || str_starts(line, "/*") || str_starts(line, "* ") ||
           str_starts(line, "*/") || str_is(line, "*") || str_starts(line, "# ") || str_is(line, "#");
}

/* Of the code in some lines, without their spaces. */
static uint64_t code_hash(Str lines) {
    uint64_t hash = 0;
    for (Str line; str_split(&lines, '\n', &line);)
        hash += is_remark(line) ? 0 : hash_without_spaces(line);
    return hash;
}

/* Other hunks need an import, and would only fail to load without it. */
static bool has_code(const Outline *outline, Span span) {
    uint32_t first = outline_token_at(outline, span.start), end = outline_token_at(outline, span.end);
    for (size_t i = 0; first < end && i < outline->imports.count; i++)
        if (span_holds(outline->imports.items[i].statement, outline->tokens.items[first].span.start) &&
            span_holds(outline->imports.items[i].statement, outline->tokens.items[end - 1].span.start))
            return false;
    for (size_t i = 0; i < outline->tests.count; i++)
        if (span_holds(outline->tests.items[i], span.start))
            return false;
    return first < end;
}

static bool is_in_comment(const Outline *outline, uint32_t offset) {
    for (size_t i = 0; i < outline->comments.count; i++)
        if (offset > outline->comments.items[i].start && offset < outline->comments.items[i].end)
            return true;
    return false;
}

static void end_run(MutantList *list, SpanList *changed, const char *path, const Outline *after, Run *run) {
    Span span = {start_of_line(after, run->first), start_of_line(after, run->end)};
    Str removed = buffer_str(&run->removed);
    bool takes_code = span.start == span.end && code_hash(removed) && !is_in_comment(after, span.start);
    if ((has_code(after, span) || takes_code) && code_hash(removed) != code_hash(outline_text(after, span))) {
        array_push(run->removed.arena, *list,
                   (Mutant){path, span, removed, (uint32_t)min_size(run->first, after->line_starts.count)});
        array_push(run->removed.arena, *changed, (Span){run->first, run->end});
    }
    *run = (Run){run->end, run->end, {.arena = run->removed.arena}};
}

bool mutants_undoing(MutantList *list, SpanList *changed, ChangedSource source, Arena *arena, Error *err) {
    Buffer diff = {.arena = arena};
    if (!hunks_write(&diff, source.before, source.after->text, err))
        return false;
    Run run = {1, 1, {.arena = arena}};
    Match found;
    for (Str rest = buffer_str(&diff), line; str_split(&rest, '\n', &line);) {
        run.end += str_starts(line, "+");
        if (str_starts(line, "-"))
            buffer_printf(&run.removed, "%.*s\n", STR_ARG(str_from(line, 1)));
        if (!str_starts(line, " ") && !str_starts(line, "@@"))
            continue;
        end_run(list, changed, source.path, source.after, &run);
        run.first = run.end = match(&found, line, "@@ -%s +%d%s")
                                  ? (uint32_t)max_size(number_of(found.part[1]), 1)
                                  : run.end + 1;
    }
    end_run(list, changed, source.path, source.after, &run);
    return true;
}
