#include "engine/dashboard/notebook_text.h"

#include "analyzers/languages/languages.h"
#include "analyzers/syntax/tree.h"
#include "base/json.h"
#include "model/embedding.h"

typedef struct {
    Buffer text;
    uint32_t line;
} Listing;

/* A file may pack several lines into one. */
static void start_line(Listing *listing, uint32_t line) {
    if (listing->line == line && listing->text.size)
        buffer_add(&listing->text, str_of(" ⏎ "));
    for (; listing->line < line; listing->line++)
        buffer_add_byte(&listing->text, '\n');
}

static Str line_at(Str file, size_t offset, Arena *arena) {
    size_t end = offset;
    while (end < file.size && file.data[end] != '"' && !str_starts(str_from(file, end), "\\n"))
        end = embedding_skip(file, end, 1);
    const Json *string = NULL;
    Str quoted = str_of(arena_printf(arena, "\"%.*s\"", STR_ARG(str_slice(file, offset, end))));
    Str line = str_of(json_parse(&string, quoted, "", arena, &(Error){0}) ? string->string : "");
    line.size = min_size(str_find(line, "\r"), str_find(line, "\n"));
    return line.size ? line : str_of(" ");
}

static Str list_code(const Embedding *embedding, Arena *arena) {
    Listing listing = {{.arena = arena}, 1};
    const Place *cells = embedding->cells.items;
    size_t cell = 0;
    Str rest = embedding->file;
    for (const LineOrigin *it = embedding->origins.items; it != array_end(embedding->origins); it++) {
        size_t before = cell;
        if (it->unwritten == WHOLLY_UNWRITTEN)
            continue;
        while (cell < embedding->cells.count &&
               (cells[cell].line < it->line ||
                (cells[cell].line == it->line && cells[cell].column < it->column)))
            cell++;
        if (cell > before) {
            start_line(&listing, cells[cell - 1].line);
            buffer_printf(&listing.text, "# Cell %zu", cell);
        }
        start_line(&listing, it->line);
        buffer_printf(&listing.text, "%*s%.*s", (int)it->unwritten, "",
                      STR_ARG(line_at(embedding->file, it->offset, arena)));
    }
    /* A secret or another match may lie in what follows the last cell's code. */
    for (uint32_t line = 1; str_split(&rest, '\n', &(Str){0}); line++)
        if (line >= listing.line)
            buffer_add_byte(&listing.text, '\n');
    return buffer_str(&listing.text);
}

Str notebook_text(const char *path, Str text, Arena *arena) {
    const Language *language = language_hint(path).language;
    if (!language_holds_data(language))
        return text;
    Tree *tree = tree_open(language, text, arena, NULL);
    Str code = tree_embedding(tree) ? list_code(tree_embedding(tree), arena) : str_of("");
    tree_close(tree);
    return code;
}
