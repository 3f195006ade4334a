#include "report/omissions.h"

#include "base/hash.h"
#include "base/map.h"
#include "report/wording.h"

static const char *reason_of(const ReviewFile *file, Arena *arena) {
    if (file->problem)
        return file->problem;
    return file->unknown_language ? arena_printf(arena, "assay does not read %s", file->unknown_language)
                                  : "code is lost to a syntax error";
}

static void add_left_out(OmissionList *list, const Review *review, bool with_old, Arena *arena) {
    for (size_t i = 0; i < review->skipped.count; i++) {
        const SkippedFile *file = &review->skipped.items[i];
        if (file->is_reported && (with_old || !file->is_old))
            array_push(arena, *list, (Omission){file->path, file->reason});
    }
}

OmissionList omissions_of(const Review *review, bool with_old, Arena *arena) {
    OmissionList list = {0};
    bool lists_untouched = with_old || !review->change_name;
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        if (file->is_reported && file_is_unreviewed(file) && (lists_untouched || file->change.is_touched))
            array_push(arena, list,
                       (Omission){file->path, reason_of(file, arena), file->facts->file.lost_lines, true});
    }
    add_left_out(&list, review, with_old, arena);
    return list;
}

StringList omission_lines(OmissionList omissions, bool unreviewed, Arena *arena) {
    StringList lines = {0};
    for (size_t i = 0; i < omissions.count; i++)
        if (omissions.items[i].is_unreviewed == unreviewed)
            array_push(arena, lines,
                       arena_printf(arena, "%s (%s)", omissions.items[i].path, omissions.items[i].reason));
    return lines;
}

const char *omission_class(const Omission *omission) {
    return omission->is_unreviewed ? "unreviewed" : "left-out";
}

OmissionList omissions_grouped(OmissionList omissions, Arena *arena) {
    OmissionList groups = {0};
    Map positions = {.arena = arena};
    uint32_t *counts = arena_new(arena, uint32_t, omissions.count);
    for (size_t i = 0; i < omissions.count; i++) {
        size_t position = map_index(&positions, hash_str(str_of(omissions.items[i].reason)), groups.count);
        if (position == groups.count)
            array_push(arena, groups, omissions.items[i]);
        counts[position]++;
    }
    for (size_t i = 0; i < groups.count; i++) {
        Omission *group = &groups.items[i];
        const char *others =
            counts[i] > 1 ? arena_printf(arena, " and %s", count_text(arena, counts[i] - 1, "other file"))
                          : "";
        group->reason =
            arena_printf(arena, "%s (%s): %s%s", group->is_unreviewed ? "Not reviewed" : "Left out",
                         group->reason, group->path, others);
    }
    return groups;
}
