/* A group of similar functions is one finding, shown at one of them. */
#include "base/buffer.h"
#include "gates/findings.h"

static void name_place(Buffer *text, const Review *review, const ClonePlace *place) {
    const ReviewFile *file = &review->files.items[place->file];
    buffer_printf(text, "%s at %s:%u-%u", function_identity(file, place->function).function, file->path,
                  place->line, place->end_line);
}

/* The first function that the change did not write, or NULL. */
static const ClonePlace *original_of(const Clone *group) {
    for (size_t i = 0; i < group->places.count; i++)
        if (!group->places.items[i].is_added)
            return &group->places.items[i];
    return NULL;
}

static const char *describe(const Review *review, const Clone *group, const ClonePlace *place, double limit,
                            Arena *arena) {
    Buffer text = {.arena = arena};
    const ClonePlace *partner = &group->places.items[place->partner];
    const ClonePlace *original = partner->is_added ? original_of(group) : NULL;
    buffer_printf(&text, "%s %.0f%% similar (limit %.10g%%) to ", place->is_added ? "is a copy," : "is",
                  place->similarity * 100, limit * 100);
    name_place(&text, review, partner);
    if (group->places.count > 2)
        buffer_printf(&text, ", in a group of %zu functions", group->places.count);
    if (original && original != place) {
        buffer_add(&text, str_of(" that began with "));
        name_place(&text, review, original);
    }
    return buffer_str(&text).data;
}

Finding similar_finding(const Review *review, uint32_t clone, size_t own, Arena *arena) {
    const Clone *group = &review->clones.items[clone];
    const ClonePlace *place = &group->places.items[own], *first = &group->places.items[0];
    const ReviewFile *file = &review->files.items[place->file];
    Finding finding = finding_start(review, RULE_SIMILAR, place->file, place->function);
    finding.clone = clone;
    finding.line = place->line;
    finding.end_line = place->end_line;
    finding.column = file->facts->functions.items[place->function].column;
    finding.value = group->similarity;
    finding.limit = file_option(file, RULE_SIMILAR, OPTION_MIN_SIMILARITY);
    finding.message = describe(review, group, place, finding.limit, arena);
    /* A group is known by its first function, wherever it is reported. */
    finding.identity = function_identity(&review->files.items[first->file], first->function);
    return finding;
}
