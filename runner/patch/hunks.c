#include "runner/patch/hunks.h"

#include "base/buffer.h"
#include "base/hash.h"

typedef struct {
    LineList lines;
    size_t done;     /* how many of them are dealt with */
    ptrdiff_t drift; /* how far the last hunk was from its stated place */
    const char *line_end;
    Buffer result;
} Target;

typedef Array(uint64_t) HashList;

static Str without_mark(Str line) {
    return str_starts(line, UTF8_MARK) ? str_from(line, strlen(UTF8_MARK)) : line;
}

static uint64_t line_hash(Str line) {
    return hash_str(without_mark(line_without_end(line)));
}

static HashList old_side(const Hunk *hunk, Arena *arena) {
    HashList hashes = {0};
    for (size_t i = 0; i < hunk->lines.count; i++)
        if (hunk->lines.items[i].mark != '+')
            array_push(arena, hashes, line_hash(hunk->lines.items[i].text));
    return hashes;
}

static bool fits(const Target *target, HashList wanted, size_t at) {
    if (at < target->done || at > target->lines.count || wanted.count > target->lines.count - at)
        return false;
    /* From the end, where a run of like lines tells soonest. */
    for (size_t i = wanted.count; i-- > 0;)
        if (line_hash(target->lines.items[at + i]) != wanted.items[i])
            return false;
    return true;
}

/* The nearest place, or SIZE_MAX. Without old lines, only the stated one is known to be right. */
static size_t find_place(const Target *target, const Hunk *hunk) {
    HashList wanted = old_side(hunk, target->result.arena);
    size_t stated = (size_t)((ptrdiff_t)max_size(hunk->old_line, 1) - 1 + target->drift);
    if (wanted.count == 0)
        return fits(target, wanted, stated) ? stated : SIZE_MAX;
    stated = min_size(stated, target->lines.count);
    for (size_t distance = 0; distance <= target->lines.count; distance++) {
        if (fits(target, wanted, stated + distance))
            return stated + distance;
        if (fits(target, wanted, stated - distance))
            return stated - distance;
    }
    return SIZE_MAX;
}

/* SIZE_MAX unless there is just one. */
static size_t find_only_place(const Target *target, const Hunk *hunk) {
    HashList wanted = old_side(hunk, target->result.arena);
    size_t place = SIZE_MAX, count = 0;
    for (size_t at = target->done; at <= target->lines.count && count < 2; at++)
        if (fits(target, wanted, at))
            place = at, count++;
    return count == 1 ? place : SIZE_MAX;
}

/* Whether the hunk has the file's own line ends, and so means those that it adds. */
static bool is_faithful(const Target *target, const Hunk *hunk, size_t at) {
    bool has_evidence = target->lines.count == 0;
    for (size_t i = 0; i < hunk->lines.count; i++) {
        Str text = hunk->lines.items[i].text;
        if (hunk->lines.items[i].mark == '+')
            continue;
        if (str_ends(text, "\r\n") != str_ends(target->lines.items[at++], "\r\n"))
            return false;
        has_evidence |= str_ends(text, "\n");
    }
    return has_evidence;
}

static void add_line(Target *target, Str line) {
    if (target->result.size && target->result.data[target->result.size - 1] != '\n')
        buffer_add(&target->result, str_of(target->line_end));
    buffer_add(&target->result, line);
}

static void copy_until(Target *target, size_t end) {
    while (target->done < end)
        add_line(target, target->lines.items[target->done++]);
}

static void apply_hunk(Target *target, const Hunk *hunk, size_t at) {
    bool keeps_ends = is_faithful(target, hunk, at);
    target->drift = (ptrdiff_t)at + 1 - (ptrdiff_t)max_size(hunk->old_line, 1);
    copy_until(target, at);
    for (size_t i = 0; i < hunk->lines.count; i++) {
        const HunkLine *line = &hunk->lines.items[i];
        if (line->mark == ' ') {
            copy_until(target, target->done + 1);
        } else if (line->mark == '-') {
            target->done++;
        } else if (keeps_ends || !str_ends(line->text, "\n")) {
            add_line(target, line->text);
        } else {
            add_line(target, line_without_end(line->text));
            buffer_add(&target->result, str_of(target->line_end));
        }
    }
}

static const char *usual_end(LineList lines) {
    size_t returns = 0, ends = 0;
    for (size_t i = 0; i < lines.count; i++) {
        returns += str_ends(lines.items[i], "\r\n");
        ends += str_ends(lines.items[i], "\n");
    }
    return returns * 2 > ends ? "\r\n" : "\n";
}

static bool is_ascii(Str text) {
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] & 0x80)
            return false;
    return true;
}

static bool does_not_fit(const Hunk *hunk, Error *err) {
    if (hunk->is_unnumbered)
        return fail(
            err,
            "the hunk at line %u of the patch has no line numbers, and its context does not fit exactly one place. Give it more context.",
            hunk->place);
    return fail(
        err,
        "the hunk at line %u of the patch does not fit near line %u. Make the patch against the file as it is now.",
        hunk->place, hunk->old_line);
}

bool hunks_apply(Str *out, Str bytes, const FilePatch *file, Arena *arena, Error *err) {
    *out = bytes;
    if (!file->hunks.count)
        return true;
    Encoding encoding;
    Target target = {text_lines(text_unwrap(&encoding, bytes, arena), arena), .result = {.arena = arena}};
    target.line_end = usual_end(target.lines);
    if (file->is_latin1 && is_ascii(bytes))
        encoding = encoding_latin1;
    for (size_t i = 0; i < file->hunks.count; i++) {
        const Hunk *hunk = &file->hunks.items[i];
        size_t at = hunk->is_unnumbered ? find_only_place(&target, hunk) : find_place(&target, hunk);
        if (at == SIZE_MAX)
            return does_not_fit(hunk, err);
        apply_hunk(&target, hunk, at);
    }
    copy_until(&target, target.lines.count);
    Str text = buffer_str(&target.result);
    return text_wrap(out, encoding.mark.size ? without_mark(text) : text, encoding, arena) ||
           fail(err, "it is in %s, which cannot hold all that the patch adds. Convert it to UTF-8 first.",
                encoding.name);
}
