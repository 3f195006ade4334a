#include "runner/fix/splice.h"

#include "analyzers/languages/languages.h"
#include "base/buffer.h"
#include "model/embedding.h"
#include "runner/patch/patch.h"

static bool read_outline(Outline *out, const char **id, const char *path, Str text, Arena *arena) {
    Arena heap = {0};
    Error limit;
    const Language *language = language_detect(language_hint(path), text, arena);
    bool is_read = language && outline_build(out, language, text, arena, &heap, &limit);
    *id = is_read ? language_id(language) : NULL;
    arena_free(&heap);
    return is_read;
}

bool edited_file_open(EditedFile *out, const SourceTree *tree, const char *path, Arena *arena) {
    Str text;
    *out = (EditedFile){path, .arena = arena};
    return source_tree_read(&text, tree, path, arena) &&
           read_outline(&out->outline, &out->language, path, text, arena) &&
           !outline_is_notebook(&out->outline);
}

/* The outline of a component has blanks in place of its markup. */
static Str whole_text(const EditedFile *piece) {
    return piece->outline.embedding ? piece->outline.embedding->file : piece->outline.text;
}

void edited_file_splice(EditedFile *piece, Span span, const char *text) {
    if (span.start <= span.end && span.end <= piece->outline.text.size &&
        str_equal(outline_text(&piece->outline, span), str_slice(whole_text(piece), span.start, span.end)))
        array_push(piece->arena, piece->splices, (Splice){span, text});
}

uint32_t edited_file_line_start(const EditedFile *piece, uint32_t line) {
    const IndexList *starts = &piece->outline.line_starts;
    return line && line <= starts->count ? starts->items[line - 1] : (uint32_t)piece->outline.text.size;
}

static int compare_splices(const void *left, const void *right) {
    const Splice *a = left, *b = right;
    if (a->span.start != b->span.start)
        return compare_sizes(a->span.start, b->span.start);
    return a->span.end != b->span.end ? compare_sizes(a->span.end, b->span.end) : strcmp(a->text, b->text);
}

static Str spliced(EditedFile *piece) {
    Buffer text = {.arena = piece->arena};
    size_t done = 0;
    array_sort(piece->splices, compare_splices);
    for (size_t i = 0; i < piece->splices.count; i++) {
        const Splice *splice = &piece->splices.items[i];
        if (splice->span.start < done || (i && compare_splices(splice - 1, splice) == 0))
            continue;
        buffer_add(&text, str_slice(whole_text(piece), done, splice->span.start));
        buffer_add(&text, str_of(splice->text));
        done = splice->span.end;
    }
    buffer_add(&text, str_from(whole_text(piece), done));
    return buffer_str(&text);
}

/* By way of a patch, which leaves the other lines, the encoding and the line ends alone. */
bool edited_file_close(EditedFile *piece, SourceTree *tree) {
    Arena *arena = piece->arena;
    FileEdit edit = {piece->path, {MODE_PLAIN, whole_text(piece)}, {MODE_PLAIN, spliced(piece)}};
    Outline after;
    const char *language = NULL;
    Str diff;
    Patch patch;
    Error unfit;
    return !version_equal(edit.before, edit.after) &&
           read_outline(&after, &language, piece->path, edit.after.bytes, arena) &&
           after.errors.count <= piece->outline.errors.count &&
           edits_as_diff(&diff, (EditList){&edit, 1}, arena, &unfit) &&
           patch_parse(&patch, diff, arena, &unfit) &&
           patch_apply(&tree->edits, &patch, tree->top, arena, &unfit);
}
