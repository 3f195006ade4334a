/* Myers's shortest edit script, written as a unified diff. */
#include "base/buffer.h"
#include "runner/patch/patch.h"
#include "runner/patch/quoting.h"

/* Past that many edits, the whole file is replaced. */
enum { CONTEXT = 3, MOST_EDITS = 2000 };

typedef Array(HunkLine) Script;

typedef struct {
    LineList old, new;
    bool *is_removed, *is_added;
} Sides;

/* Whether the best path to diagonal `k` comes by an added line. `row` is indexed by diagonal. */
static bool comes_down(const int *row, int edits, int k) {
    return k == -edits || (k != edits && row[k - 1] < row[k + 1]);
}

static void trace_back(Sides *sides, int *const *rows, int edits, int k) {
    for (; edits > 0; edits--) {
        const int *row = rows[edits - 1];
        bool is_down = comes_down(row, edits, k);
        k += is_down ? 1 : -1;
        if (is_down)
            sides->is_added[row[k] - k] = true;
        else
            sides->is_removed[row[k]] = true;
    }
}

static int slide(const Sides *sides, int x, int k) {
    while (x < (int)sides->old.count &&
           x - k < (int)sides->new.count &&str_equal(sides->old.items[x], sides->new.items[x - k]))
        x++;
    return x;
}

static void mark_edits(Sides *sides, Arena *scratch) {
    int **rows = arena_new(scratch, int *, MOST_EDITS);
    for (int edits = 0; edits < MOST_EDITS; edits++) {
        int *row = rows[edits] = arena_new(scratch, int, 2 * edits + 1) + edits;
        for (int k = -edits; k <= edits; k += 2) {
            int x = 0;
            if (edits)
                x = comes_down(rows[edits - 1], edits, k) ? rows[edits - 1][k + 1]
                                                          : rows[edits - 1][k - 1] + 1;
            row[k] = slide(sides, x, k);
            if (row[k] == (int)sides->old.count && row[k] - k == (int)sides->new.count) {
                trace_back(sides, rows, edits, k);
                return;
            }
        }
    }
    memset(sides->is_removed, true, sides->old.count);
    memset(sides->is_added, true, sides->new.count);
}

static Script script_of(LineList old, LineList new, Arena *scratch) {
    Sides sides = {old, new, arena_new(scratch, bool, old.count + 1),
                   arena_new(scratch, bool, new.count + 1)};
    Script script = {0};
    mark_edits(&sides, scratch);
    for (size_t x = 0, y = 0; x < old.count || y < new.count;) {
        char mark = ' ';
        if (sides.is_removed[x] || sides.is_added[y])
            mark = sides.is_removed[x] ? '-' : '+';
        array_push(scratch, script, (HunkLine){mark, mark == '+' ? new.items[y] : old.items[x]});
        x += mark != '+';
        y += mark != '-';
    }
    return script;
}

/* One past the last line of the hunk whose first edit is at `first`. */
static size_t hunk_end(Script script, size_t first) {
    size_t last = first;
    for (size_t at = first; at < script.count && at <= last + 2 * CONTEXT + 1; at++)
        last = script.items[at].mark == ' ' ? last : at;
    return min_size(last + CONTEXT + 1, script.count);
}

static size_t count_without(Script script, size_t start, size_t end, char mark) {
    size_t count = 0;
    while (start < end)
        count += script.items[start++].mark != mark;
    return count;
}

static void add_hunks(Buffer *diff, Script script) {
    size_t old_line = 0, new_line = 0, done = 0;
    for (size_t at = 0; at < script.count; at = max_size(at + 1, done)) {
        if (script.items[at].mark == ' ')
            continue;
        size_t start = at - min_size(at, CONTEXT), end = hunk_end(script, at);
        size_t old_size = count_without(script, start, end, '+'),
               new_size = count_without(script, start, end, '-');
        old_line += start - done;
        new_line += start - done;
        buffer_printf(diff, "@@ -%zu,%zu +%zu,%zu @@\n", old_line + (old_size > 0), old_size,
                      new_line + (new_size > 0), new_size);
        for (done = start; done < end; done++) {
            buffer_add_byte(diff, script.items[done].mark);
            buffer_add(diff, script.items[done].text);
            if (!str_ends(script.items[done].text, "\n"))
                buffer_add(diff, str_of("\n\\ No newline at end of file\n"));
        }
        old_line += old_size;
        new_line += new_size;
    }
}

static LineList lines_of(Version version, Arena *arena) {
    TextForm form;
    Str text = text_unwrap(&form, version.bytes, arena);
    return text_lines(form >= FORM_UTF16_LITTLE ? text : version.bytes, arena);
}

static void add_modes(Buffer *diff, uint32_t old, uint32_t new) {
    if (!old || !new)
        buffer_printf(diff, "%s file mode %o\n", old ? "deleted" : "new", old | new);
    else if (old != new)
        buffer_printf(diff, "old mode %o\nnew mode %o\n", old, new);
    else if (old == MODE_LINK)
        buffer_printf(diff, "index 0000000..0000000 %o\n", old);
}

static void add_file(Buffer *diff, const FileEdit *edit) {
    Arena scratch = {0};
    const char *old = name_quoted("a/", edit->path, &scratch), *new = name_quoted("b/", edit->path, &scratch);
    const char *end = strchr(edit->path, ' ') ? "\t" : "";
    buffer_printf(diff, "diff --git %s %s\n", old, new);
    add_modes(diff, edit->before.mode, edit->after.mode);
    if (!str_equal(edit->before.bytes, edit->after.bytes)) {
        buffer_printf(diff, "--- %s%s\n+++ %s%s\n", edit->before.mode ? old : "/dev/null", end,
                      edit->after.mode ? new : "/dev/null", end);
        add_hunks(diff,
                  script_of(lines_of(edit->before, &scratch), lines_of(edit->after, &scratch), &scratch));
    }
    arena_free(&scratch);
}

Str edits_as_diff(EditList edits, Arena *arena) {
    Buffer diff = {.arena = arena};
    for (size_t i = 0; i < edits.count; i++)
        add_file(&diff, &edits.items[i]);
    return buffer_str(&diff);
}
