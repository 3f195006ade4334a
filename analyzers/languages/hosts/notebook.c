/* Jupyter notebooks. The code cells, in their order, are one program. */
#include "analyzers/languages/hosts/ipython.h"
#include "analyzers/syntax/language.h"
#include "base/json.h"
#include "base/utf8.h"

extern const Language language_python;

typedef struct {
    Embedding *out;
    Buffer code, line; /* `line` is being put together */
    char *rest;
    LineOrigin cursor;
    size_t line_start; /* in the file */
    IPythonCell cell;
    Arena *arena;
} Reader;

static LineOrigin advance_to(Reader *reader, size_t offset) {
    LineOrigin *cursor = &reader->cursor;
    Str passed = str_slice(reader->out->file, cursor->offset, max_size(offset, cursor->offset));
    cursor->offset += (uint32_t)passed.size;
    for (size_t end; (end = str_find(passed, "\n")) < passed.size; passed = str_from(passed, end + 1)) {
        cursor->line++;
        cursor->column = 1;
    }
    cursor->column += (uint32_t)utf8_length(passed);
    return *cursor;
}

/* `end` is where the line ends in the file. */
static void end_line(Reader *reader, size_t end) {
    Embedding *out = reader->out;
    Str line = buffer_str(&reader->line);
    line.size -= str_ends(line, "\r");
    IPythonLine python = ipython_line(&reader->cell, line);
    size_t skipped = utf8_length(str_slice(line, 0, (size_t)(python.kept.data - line.data)));
    LineOrigin origin = advance_to(reader, embedding_skip(out->file, reader->line_start, skipped));
    for (; out->origins.count + 1 < origin.line; buffer_add_byte(&reader->code, '\n'))
        array_push(reader->arena, out->origins,
                   (LineOrigin){origin.offset, origin.line - 1, 1, WHOLLY_UNWRITTEN});
    origin.unwritten = (uint32_t)python.indent.size;
    array_push(reader->arena, out->origins, origin);
    buffer_printf(&reader->code, "%.*s%.*s%s\n", STR_ARG(python.indent), STR_ARG(python.kept),
                  python.stand_in);
    if (python.stand_in[0])
        buffer_printf(&out->names, " %s", line.data);
    for (size_t at = reader->line_start; !python.stand_in[0] && at < end; at++)
        reader->rest[at] = reader->rest[at] == '\n' ? '\n' : ' ';
    out->lines += !str_is(str_of(python.stand_in), " ");
    reader->line.size = reader->line_start = 0;
}

/* A string may hold several lines, or a part of one. */
static void read_string(Reader *reader, const Json *string, size_t offset) {
    for (Str rest = str_of(string->string); rest.size;) {
        size_t size = str_find(rest, "\n"), with_break = min_size(size + 1, rest.size);
        reader->line_start = reader->line_start ? reader->line_start : offset;
        buffer_add(&reader->line, str_slice(rest, 0, size));
        offset = embedding_skip(reader->out->file, offset, utf8_length(str_slice(rest, 0, with_break)));
        if (size < rest.size || !string->next || string->key)
            end_line(reader, offset);
        rest = str_from(rest, with_break);
    }
    if (reader->line_start && !string->next)
        end_line(reader, offset);
}

static bool is_python_cell(const Json *cell) {
    const char *type = json_string_at(cell, "cell_type"),
               *language = json_string_at(cell, "metadata.vscode.languageId");
    return type && strcmp(type, "code") == 0 && (!language || strcmp(language, "python") == 0);
}

static bool read_cell(Reader *reader, const Json *cell, Str parsed, Error *err) {
    LineOrigin start = advance_to(reader, (size_t)(cell->text.data - parsed.data));
    array_push(reader->arena, reader->out->cells, (Place){start.line, start.column});
    if (!json_expect(cell, JSON_OBJECT, "a cell", err))
        return false;
    const Json *source =
        json_member(cell, "source") ? json_member(cell, "source") : json_member(cell, "input");
    if (!source || !is_python_cell(cell))
        return true;
    reader->cell = (IPythonCell){0};
    for (const Json *part = source->type == JSON_ARRAY ? source->first : source; part;
         part = part == source ? NULL : part->next) {
        if (!json_expect(part, JSON_STRING, "a cell's source", err))
            return false;
        read_string(reader, part, (size_t)(part->text.data - parsed.data) + 1);
    }
    reader->out->is_open |= reader->cell.defines_names;
    return true;
}

static bool is_in_python(const Json *notebook) {
    const char *language = json_string_at(notebook, "metadata.language_info.name");
    language = language && *language ? language : json_string_at(notebook, "metadata.kernelspec.language");
    return !language || !*language || strcasestr(language, "python");
}

/* Before version 4 they were in worksheets, of which there was always one. */
static const Json *cells_of(const Json *notebook) {
    const Json *sheets = json_at(notebook, "worksheets", JSON_ARRAY);
    return json_at(sheets && sheets->first ? sheets->first : notebook, "cells", JSON_ARRAY);
}

static bool find_code(const Language **guest, Embedding *out, Arena *arena, Error *err) {
    Reader reader = {out,       {.arena = arena}, {.arena = arena}, str_copy(arena, out->file),
                     {0, 1, 1}, .arena = arena};
    Str parsed = json_without(out->file, "outputs attachments widgets", arena);
    const Json *notebook = NULL;
    if (!json_parse(&notebook, parsed, "line", arena, err))
        return fail(err, "it is not JSON, as a notebook must be (%s)", err->message);
    /* The parser forgives no-break spaces by reading a copy, whose offsets are not the file's. */
    if ((uintptr_t)notebook->text.data - (uintptr_t)parsed.data >= parsed.size)
        return fail(err,
                    "it is not JSON, as a notebook must be (a no-break space stands between its values)");
    const Json *cells = cells_of(notebook);
    if (!cells)
        return fail(err, "it has no list of \"cells\", as a notebook must");
    *guest = is_in_python(notebook) ? &language_python : NULL;
    for (const Json *cell = *guest ? cells->first : NULL; cell; cell = cell->next)
        if (!read_cell(&reader, cell, parsed, err))
            return false;
    out->code = buffer_str(&reader.code);
    out->rest = (Str){reader.rest, out->file.size};
    return true;
}

const Language language_notebook = {.id = "python",
                                    .extensions = "ipynb",
                                    .interpreters = "",
                                    .traits = TRAIT_HOLDS_DATA,
                                    .find_code = find_code};
