#include "base/buffer.h"
#include "runner/log/match.h"
#include "runner/patch/patch.h"
#include "runner/patch/quoting.h"

typedef struct {
    Patch *patch;
    LineList lines;
    size_t at;
    bool awaits_names; /* the last file has Git's first line, and no "---" yet */
    Arena *arena;
    Error *err;
} Parser;

static Str line_at(const Parser *parser, size_t ahead) {
    size_t at = parser->at + ahead;
    return at < parser->lines.count ? line_without_end(parser->lines.items[at]) : str_of("");
}

static bool refuse(const Parser *parser, const char *cause) {
    return fail(parser->err, "line %zu: %s", min_size(parser->at + 1, parser->lines.count), cause);
}

/* NULL for /dev/null, and for the date by which `diff -N` marks an absent file. */
static const char *read_name(Str text, Arena *arena) {
    Str name = str_slice(text, 0, str_find(text, "\t"));
    bool is_absent = str_is(name, "/dev/null") || str_contains(text, "\t1970-01-01 00:00:00.000000000 +0000");
    return is_absent ? NULL : name_unquoted(str_trim(name), arena);
}

/* Without quotes, the two names can be told apart only by being the same. */
static void start_git_file(Parser *parser, Str names) {
    size_t middle = str_contains(names, " \"") ? str_find(names, " \"") : names.size / 2;
    FilePatch file = {read_name(str_slice(names, 0, middle), parser->arena),
                      read_name(str_from(names, middle), parser->arena), .is_git = true};
    array_push(parser->arena, parser->patch->files, file);
    parser->awaits_names = true;
}

static uint32_t read_mode(Str digits) {
    if (str_is(digits, "120000"))
        return MODE_LINK;
    if (!str_starts(digits, "100"))
        return UINT32_MAX;
    return digits.size > 3 && (digits.data[3] & 1) ? MODE_EXECUTABLE : MODE_PLAIN;
}

/* These names have no prefix, and get one so that all of a file's names are alike. */
static void read_move(FilePatch *file, Str line, Arena *arena) {
    Match found;
    if (!match(&found, line, "%w %w %s") || !str_in(found.part[0], "rename copy"))
        return;
    bool is_source = str_is(found.part[1], "from");
    *(is_source ? &file->old_path : &file->new_path) =
        arena_printf(arena, "%s/%s", is_source ? "a" : "b", name_unquoted(found.part[2], arena));
    file->is_copy = str_is(found.part[0], "copy");
}

static bool read_git_header(Parser *parser, Str line) {
    Match found;
    FilePatch *file = &array_last(parser->patch->files);
    if (match(&found, line, "new file mode %d") || match(&found, line, "new mode %d"))
        file->new_mode = read_mode(found.part[0]);
    else if (match(&found, line, "deleted file mode %d") || match(&found, line, "old mode %d"))
        file->old_mode = read_mode(found.part[0]);
    else if (match(&found, line, "index %w %d"))
        file->old_mode = read_mode(found.part[1]);
    read_move(file, line, parser->arena);
    if (str_starts(line, "new file "))
        file->old_path = NULL;
    if (str_starts(line, "deleted file "))
        file->new_path = NULL;
    return (file->old_mode | file->new_mode) != UINT32_MAX ||
           refuse(parser, "it changes a submodule, which is another project. Leave that part out.");
}

static void read_names(Parser *parser) {
    if (!parser->awaits_names)
        array_push(parser->arena, parser->patch->files, (FilePatch){0});
    FilePatch *file = &array_last(parser->patch->files);
    file->old_path = read_name(str_from(line_at(parser, 0), 4), parser->arena);
    file->new_path = read_name(str_from(line_at(parser, 1), 4), parser->arena);
    parser->awaits_names = false;
    parser->at++;
}

static uint32_t range_size(Str rest) {
    return str_starts(rest, ",") ? number_of(str_from(rest, 1)) : 1;
}

/* Editors take the space off an empty line of context. */
static HunkLine read_hunk_line(Parser *parser) {
    Str raw = parser->lines.items[parser->at];
    HunkLine line =
        line_at(parser, 0).size ? (HunkLine){raw.data[0], str_from(raw, 1)} : (HunkLine){' ', raw};
    if (str_starts(line_at(parser, 1), "\\ ")) {
        line.text.size -= str_ends(line.text, "\n");
        parser->at++;
    } else if (!str_ends(line.text, "\n")) {
        line.text = str_of(arena_printf(parser->arena, "%.*s\n", STR_ARG(line.text)));
    }
    return line;
}

static bool starts_file(const Parser *parser, size_t ahead) {
    return str_starts(line_at(parser, ahead), "--- ") && str_starts(line_at(parser, ahead + 1), "+++ ");
}

static bool goes_on(const Parser *parser) {
    Str next = line_at(parser, 1);
    return (str_starts(next, "+") || str_starts(next, "-")) && !str_in(str_trim(next), "-- ---") &&
           !starts_file(parser, 1);
}

static bool read_hunk(Parser *parser, const Match *header) {
    uint32_t old_left = range_size(header->part[1]), new_left = range_size(header->part[3]);
    Hunk hunk = {(uint32_t)min_size(number_of(header->part[0]), INT32_MAX) + (old_left == 0),
                 (uint32_t)parser->at + 1};
    while (old_left || new_left) {
        if (++parser->at >= parser->lines.count)
            return refuse(parser, "the last hunk is cut short. Make the patch again.");
        HunkLine line = read_hunk_line(parser);
        bool is_old = line.mark != '+', is_new = line.mark != '-';
        if ((is_old && is_new && line.mark != ' ') || is_old > old_left || is_new > new_left)
            return refuse(parser,
                          "the hunk does not have the lines that its @@ line counts. Make the patch again.");
        old_left -= is_old;
        new_left -= is_new;
        array_push(parser->arena, hunk.lines, line);
    }
    array_push(parser->arena, array_last(parser->patch->files).hunks, hunk);
    return !goes_on(parser) ||
           refuse(parser, "the hunk has more lines than its @@ line counts. Make the patch again.");
}

/* It goes on as far as lines have marks. An empty one counts if another with a mark follows. */
static bool has_marked_line(const Parser *parser) {
    size_t ahead = 1;
    while (parser->at + ahead < parser->lines.count && !line_at(parser, ahead).size)
        ahead++;
    Str line = line_at(parser, ahead);
    return line.size && is_among(line.data[0], " +-") && !starts_file(parser, ahead);
}

static bool read_unnumbered_hunk(Parser *parser) {
    Hunk hunk = {1, (uint32_t)parser->at + 1, true};
    while (has_marked_line(parser)) {
        parser->at++;
        HunkLine line = read_hunk_line(parser);
        array_push(parser->arena, hunk.lines, line);
    }
    array_push(parser->arena, array_last(parser->patch->files).hunks, hunk);
    return hunk.lines.count || refuse(parser, "the hunk has no lines. Make the patch again.");
}

static bool read_line(Parser *parser) {
    Match found;
    Str line = line_at(parser, 0);
    if (match(&found, line, "diff --git %s")) {
        start_git_file(parser, found.part[0]);
    } else if (starts_file(parser, 0)) {
        read_names(parser);
    } else if (str_starts(line, "@@")) {
        if (!parser->patch->files.count || parser->awaits_names)
            return refuse(parser, "a hunk needs --- and +++ lines before it, which name its file.");
        return match(&found, line, "@@ -%d%s +%d%s @@%s") ? read_hunk(parser, &found)
                                                          : read_unnumbered_hunk(parser);
    } else if (str_is(line, "GIT binary patch") || match(&found, line, "Binary files %s differ")) {
        return refuse(parser,
                      "it changes a binary file. Apply it with `git apply`, and verify the working tree.");
    }
    return !parser->awaits_names || read_git_header(parser, line);
}

/* Git ends its own lines in LF even for a CRLF file, so a CR there means that the whole was converted. */
static Str as_written(Str text, Arena *arena) {
    Str header = str_from(text, min_size(str_find(text, "\n+++ "), str_find(text, "diff --git ")));
    header = str_from(header, header.size > 0);
    if (!str_ends(str_slice(header, 0, str_find(header, "\n")), "\r"))
        return text;
    return str_replace(arena, text, "\r\n", "\n");
}

bool patch_parse(Patch *out, Str bytes, Arena *arena, Error *err) {
    Encoding encoding;
    *out = (Patch){0};
    Parser parser = {out, text_lines(as_written(text_unwrap(&encoding, bytes, arena), arena), arena),
                     .arena = arena, .err = err};
    for (; parser.at < parser.lines.count; parser.at++)
        if (!read_line(&parser))
            return false;
    for (size_t i = 0; i < out->files.count; i++) {
        FilePatch *file = &out->files.items[i];
        file->is_latin1 = encoding.name == encoding_latin1.name;
        if ((!file->is_git && !file->hunks.count) || (!file->old_path && !file->new_path))
            return fail(err, "it names a file and no change to it. Make the patch again.");
    }
    return out->files.count || fail(err, "it holds no unified diff. Make one with `git diff` or `diff -u`.");
}
