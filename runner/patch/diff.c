/* Writes edits as a unified diff. */
#include "runner/patch/patch.h"
#include "runner/patch/quoting.h"
#include "sources/git/hunks.h"

/* A diff has no form for text whose code units are wider than a byte. */
static Str text_of(Version version, Arena *arena) {
    Encoding encoding = encoding_of(version.bytes);
    return encoding.unit > 1 ? text_unwrap(&encoding, version.bytes, arena) : version.bytes;
}

static void add_modes(Buffer *diff, uint32_t old, uint32_t new) {
    if (!old || !new)
        buffer_printf(diff, "%s file mode %o\n", old ? "deleted" : "new", old | new);
    else if (old != new)
        buffer_printf(diff, "old mode %o\nnew mode %o\n", old, new);
    else if (old == MODE_LINK)
        buffer_printf(diff, "index 0000000..0000000 %o\n", old);
}

static bool add_file(Buffer *diff, const FileEdit *edit, Error *err) {
    bool ok = true;
    Arena scratch = {0};
    const char *old = name_quoted("a/", edit->path, &scratch), *new = name_quoted("b/", edit->path, &scratch);
    const char *end = strchr(edit->path, ' ') ? "\t" : "";
    buffer_printf(diff, "diff --git %s %s\n", old, new);
    add_modes(diff, edit->before.mode, edit->after.mode);
    if (!str_equal(edit->before.bytes, edit->after.bytes)) {
        buffer_printf(diff, "--- %s%s\n+++ %s%s\n", edit->before.mode ? old : "/dev/null", end,
                      edit->after.mode ? new : "/dev/null", end);
        ok = hunks_write(diff, text_of(edit->before, &scratch), text_of(edit->after, &scratch), err);
    }
    arena_free(&scratch);
    return ok;
}

bool edits_as_diff(Str *out, EditList edits, Arena *arena, Error *err) {
    Buffer diff = {.arena = arena};
    for (size_t i = 0; i < edits.count; i++)
        if (!add_file(&diff, &edits.items[i], err))
            return false;
    *out = buffer_str(&diff);
    return true;
}
