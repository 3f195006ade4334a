#include "rules/duplication/groups.h"

static size_t first_reported_place(const Review *review, const Clone *clone) {
    size_t place = 0;
    while (place + 1 < clone->places.count &&
           !review->files.items[clone->places.items[place].file].is_reported)
        place++;
    return place;
}

void groups_report(const Check *check, bool are_similar, GroupFinding *describe) {
    Review *review = check->review;
    for (uint32_t i = 0; i < review->clones.count; i++)
        if (review->clones.items[i].is_similar == are_similar)
            array_push(
                check->arena, review->findings,
                describe(review, i, first_reported_place(review, &review->clones.items[i]), check->arena));
}

void groups_blame(Finding *finding, const Comparison *comparisons, size_t count, GroupFinding *describe,
                  Arena *arena) {
    const Review *head = comparisons->lineage.head;
    Clone *clone = &head->clones.items[finding->clone];
    size_t own = clone->places.count;
    for (size_t i = 0; i < clone->places.count; i++) {
        ClonePlace *place = &clone->places.items[i];
        place->is_added = true;
        for (size_t j = 0; j < count; j++)
            place->is_added &= comparisons[j].added_places[finding->clone][i];
        own = place->is_added && head->files.items[place->file].is_reported ? i : own;
    }
    if (own < clone->places.count)
        *finding = describe(head, finding->clone, own, arena);
    else /* each parent of a merge brought one place */
        finding->state = STATE_OLD;
}
