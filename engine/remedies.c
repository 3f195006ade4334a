#include "engine/remedies.h"

#include "analyzers/change/changed_lines.h"
#include "base/utf8.h"
#include "engine/extraction.h"
#include "engine/measure.h"
#include "engine/open_source.h"
#include "model/secrets.h"
#include "sources/snapshot.h"

/* Each file is parsed again, and nobody reads advice on more. */
enum { MOST_FILES = 10, LONGEST_SOURCE = 80 };

static const char *source_of(const ReviewFile *file, const Outline *outline, uint32_t line, Arena *arena) {
    if (secrets_touch(file->found, (Span){line, line}))
        return WITHHELD_TEXT;
    Str rest = str_from(outline->text, outline->line_starts.items[line - 1]);
    Str text = str_trim(str_slice(rest, 0, str_find(rest, "\n")));
    return str_copy(arena, utf8_prefix(text, LONGEST_SOURCE));
}

static const Remedy *remedy_for(const Finding *finding, const ReviewFile *file, const Outline *outline,
                                const DecisionCharge *charges, Arena *arena) {
    Charge charge = finding->rule->charge(file);
    Remedy *remedy = arena_new(arena, Remedy, 1);
    for (size_t i = 0; i < outline->decisions.count; i++) {
        if (outline->decisions.items[i].function != finding->function || charges[i].points[charge] == 0)
            continue;
        uint32_t line = outline_line(outline, outline->decisions.items[i].span.start);
        if (!line_has_new_code(file, line))
            continue;
        if (remedy->lines.count == 0 || array_last(remedy->lines).line != line)
            array_push(arena, remedy->lines, (CostlyLine){line, 0, source_of(file, outline, line, arena)});
        array_last(remedy->lines).points += charges[i].points[charge];
    }
    remedy->extraction = extraction_find(outline, charges, finding->function, charge, arena);
    return remedy;
}

static bool wants_remedy(const Finding *finding) {
    return finding->rule->charge && finding->severity == SEVERITY_ERROR && finding_counts(finding);
}

/* For the findings from `first` on that are in its file. */
static void attach_in_file(Review *review, size_t first, Arena *arena) {
    uint32_t index = review->findings.items[first].file;
    const ReviewFile *file = &review->files.items[index];
    const SnapshotEntry *entry = snapshot_find(review->snapshot, file->project_path);
    Arena scratch = {0};
    FileContents contents;
    OpenSource source = {0};
    const Outline *outline = NULL;
    Error unread;
    if (entry &&
        snapshot_read(&contents, review->snapshot, entry, (size_t)SOURCE_SIZE_LIMIT_MB * MEGABYTE, &scratch,
                      &unread) &&
        source_open_bytes(&source, file->project_path, contents.bytes, &scratch, &unread) &&
        tree_outline(&outline, source.tree, &unread) &&
        outline->functions.count == file->facts->functions.count) {
        const DecisionCharge *charges = charges_of(outline, &scratch);
        for (Finding *finding = &review->findings.items[first];
             finding < review->findings.items + review->findings.count && finding->file == index; finding++)
            finding->remedy =
                wants_remedy(finding) ? remedy_for(finding, file, outline, charges, arena) : NULL;
    }
    source_close(&source);
    arena_free(&scratch);
}

void remedies_attach(Review *review, Arena *arena) {
    if (review->passed || !review->change_name)
        return;
    uint32_t last_file = NO_INDEX;
    for (size_t i = 0, files = 0; i < review->findings.count && files < MOST_FILES; i++) {
        if (!wants_remedy(&review->findings.items[i]) || review->findings.items[i].file == last_file)
            continue;
        last_file = review->findings.items[i].file;
        attach_in_file(review, i, arena);
        files++;
    }
}
