#include "report/commands/side_by_side.h"

#include <math.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/utf8.h"

enum {
    LEAST_COLUMNS = 80,
    USUAL_COLUMNS = 120,
    MOST_COLUMNS = 160,
    LONGEST_LINE = 600,
    LONGEST_WORD = 16,
    MARK_COLUMNS = 3,
    FIRST_WIDE_CODE = 0x1100,
};

static const struct {
    const char *name;
    char sign;
    Style left, right;
} marks[] = {
    [ROW_SAME] = {"same", ' ', STYLE_PLAIN, STYLE_PLAIN},
    [ROW_RENAMED] = {"renamed", '~', STYLE_CYAN, STYLE_CYAN},
    [ROW_CHANGED] = {"changed", '|', STYLE_YELLOW, STYLE_YELLOW},
    [ROW_ONLY_LEFT] = {"only_left", '<', STYLE_RED, STYLE_PLAIN},
    [ROW_ONLY_RIGHT] = {"only_right", '>', STYLE_PLAIN, STYLE_GREEN},
};

typedef struct {
    int digits;   /* of a line number */
    size_t width; /* of one side's text */
    size_t indents[2];
} Layout;

/* The line as it will be printed. Escapes take room, so they are made before it is cut to width. */
static Str shown_text(Str source, size_t indent, Arena *arena) {
    Str kept = utf8_prefix(source, LONGEST_LINE), text = str_replace(arena, kept, "\t", "    ");
    char *escaped = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&escaped, &size);
    if (!stream)
        return str_of("");
    print_escaped(stream, text.data + min_size(indent, strspn(text.data, " ")));
    fputs(kept.size < source.size ? "..." : "", stream);
    fclose(stream);
    text = str_of(str_copy(arena, (Str){escaped, size}));
    free(escaped);
    return text;
}

static bool is_word_or_sign(char c) {
    return c > ' ' && c <= '~';
}

/* Takes what fits in `width` off `*rest`, and returns the columns left over. A character that may be
 * wide counts as two, which can misalign a row but never overflows it. */
static size_t take_columns(Str *rest, size_t width, Str *taken) {
    size_t size = 0;
    while (size < rest->size) {
        uint32_t code_point = 0;
        size_t bytes = max_size(utf8_decode(str_from(*rest, size), &code_point), 1);
        size_t columns = code_point >= FIRST_WIDE_CODE ? 2 : 1;
        if (columns > width)
            break;
        width -= columns;
        size += bytes;
    }
    /* Break after a space, if one is near. */
    size_t word = 0;
    while (size < rest->size && word < min_size(size, LONGEST_WORD) &&
           is_word_or_sign(rest->data[size - word - 1]))
        word++;
    if (word < size && rest->data[size - word - 1] == ' ') {
        size -= word;
        width += word;
    }
    *taken = str_slice(*rest, 0, size);
    *rest = str_from(*rest, size);
    return width;
}

/* Prints one line's worth of `*rest`, and returns the columns left over. */
static size_t print_cell(Terminal *terminal, const Layout *layout, uint32_t line, Str *rest, Style style) {
    Str part;
    size_t spare = take_columns(rest, layout->width, &part);
    terminal_print(terminal, STYLE_DIM, "%*.0u%s", layout->digits, line, part.size ? " " : "");
    terminal_print(terminal, style, "%.*s", STR_ARG(part));
    return spare + (part.size == 0);
}

/* A long line goes on in the next ones, which have no number. */
static void print_row(Terminal *terminal, const Layout *layout, Row row) {
    Str left = shown_text(row.left.text, layout->indents[0], &terminal->arena),
        right = shown_text(row.right.text, layout->indents[1], &terminal->arena);
    do {
        size_t spare = print_cell(terminal, layout, row.left.line, &left, marks[row.mark].left);
        terminal_print(terminal, STYLE_BOLD, "%*s %c", (int)spare, "", marks[row.mark].sign);
        if (row.right.line || right.size) {
            terminal_print(terminal, STYLE_PLAIN, " ");
            print_cell(terminal, layout, row.right.line, &right, marks[row.mark].right);
        }
        terminal_end_line(terminal);
        row.left.line = row.right.line = 0;
    } while (left.size || right.size);
    arena_reset(&terminal->arena);
}

static size_t indent_of(Str text) {
    size_t indent = 0;
    for (size_t i = 0; i < text.size && (text.data[i] == ' ' || text.data[i] == '\t'); i++)
        indent += text.data[i] == '\t' ? 4 : 1;
    return indent;
}

static Layout lay_out(const RowList *rows, size_t columns) {
    Layout layout = {.indents = {SIZE_MAX, SIZE_MAX}};
    size_t last_line = 0;
    for (size_t i = 0; i < 2 * rows->count; i++) {
        RowSide side = i % 2 ? rows->items[i / 2].right : rows->items[i / 2].left;
        last_line = max_size(last_line, side.line);
        if (str_trim(side.text).size)
            layout.indents[i % 2] = min_size(layout.indents[i % 2], indent_of(side.text));
    }
    columns = columns ? min_size(max_size(columns, LEAST_COLUMNS), MOST_COLUMNS) : USUAL_COLUMNS;
    layout.digits = snprintf(NULL, 0, "%zu", last_line);
    layout.width = (columns - MARK_COLUMNS) / 2 - (size_t)layout.digits - 1;
    return layout;
}

void side_by_side_text(Terminal *terminal, const Explanation *explanation, size_t columns) {
    const Partner *partner = &explanation->partner;
    if (!partner->path)
        return;
    Layout layout = lay_out(&partner->rows, columns);
    terminal_end_line(terminal);
    if (strcmp(partner->kind, "similar") != 0)
        terminal_print(terminal, STYLE_BOLD, "Shares duplicated code (%s) with the function on the right",
                       partner->kind);
    else
        terminal_print(terminal, STYLE_BOLD, "Similar to the function on the right");
    if (!isnan(partner->similarity))
        terminal_print(terminal, STYLE_BOLD, ": %.0f%% alike", partner->similarity * 100);
    terminal_end_line(terminal);
    terminal_line(terminal, STYLE_BOLD, "%s:%u: %s", partner->path, partner->line, partner->name);
    terminal_line(terminal, STYLE_DIM,
                  "~ other variables or literals   | changed   < only left   > only right");
    terminal_end_line(terminal);
    for (size_t i = 0; i < partner->rows.count; i++)
        print_row(terminal, &layout, partner->rows.items[i]);
}

static void write_side(JsonWriter *json, const char *key, RowSide side, Arena *scratch) {
    if (!side.line) {
        json_write_string(json, key, NULL);
        return;
    }
    json_open_object(json, key);
    json_write_number(json, "line", side.line);
    json_write_string(json, "text", str_copy(scratch, side.text));
    json_close_object(json);
}

void side_by_side_json(JsonWriter *json, const Partner *partner) {
    Arena scratch = {0};
    if (!partner->path)
        return;
    json_open_object(json, "partner");
    json_write_string(json, "kind", partner->kind);
    json_write_number(json, "similarity", partner->similarity);
    json_write_string(json, "path", partner->path);
    json_write_string(json, "function", partner->name);
    json_write_number(json, "line", partner->line);
    json_write_number(json, "end_line", partner->end_line);
    json_open_list(json, "rows");
    for (size_t i = 0; i < partner->rows.count; i++) {
        const Row *row = &partner->rows.items[i];
        json_open_row(json, NULL);
        json_write_string(json, "mark", marks[row->mark].name);
        write_side(json, "left", row->left, &scratch);
        write_side(json, "right", row->right, &scratch);
        json_close_object(json);
    }
    json_close_list(json);
    json_close_object(json);
    arena_free(&scratch);
}
