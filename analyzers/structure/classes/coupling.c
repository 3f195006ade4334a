/* CBO (Chidamber and Kemerer), outgoing: the classes of the project, and the imported ones, that a class
 * names. */
#include "analyzers/structure/classes/coupling.h"

#include "analyzers/languages/languages.h"
#include "base/map.h"

typedef struct {
    Map known; /* by family and name */
    Map parts; /* by folder and qualified name: how many files there have methods of it */
} Census;

static uint64_t part_key(const ReviewFile *file, const ClassFacts *class) {
    return hash_mix(hash_str(str_before_last(str_of(file->project_path), '/')),
                    hash_str(str_of(facts_text(file->facts, class->qualified_name))));
}

static void count_classes(Census *census, const ReviewFile *file) {
    uint64_t family = file->facts->classes.count ? language_family(file->language) : 0;
    for (size_t i = 0; i < file->facts->classes.count; i++) {
        const ClassFacts *class = &file->facts->classes.items[i];
        /* A test's stand-in for a class of some library is not the project's class. */
        if (class->is_declared && !file->is_test)
            *map_at(&census->known,
                    hash_mix(family, (uint32_t)hash_str(str_of(facts_text(file->facts, class->name))))) = 1;
        *map_at(&census->parts, part_key(file, class)) += class->methods > 0 && !file->is_test;
    }
}

static ClassMeasures measure_class(const Census *census, const ReviewFile *file, const ClassFacts *class,
                                   Arena *arena) {
    ClassMeasures measures = {.groups =
                                  map_get(&census->parts, part_key(file, class)) > 1 ? 0 : class->groups};
    uint64_t family = language_family(file->language);
    bool *counted = arena_new(arena, bool, class->end_reference - class->first_reference);
    measures.counted = counted;
    for (uint32_t i = class->first_reference; i < class->end_reference; i++) {
        ClassReference reference = file->facts->class_references.items[i];
        measures.coupling += counted[i - class->first_reference] =
            reference.is_imported || map_get(&census->known, hash_mix(family, reference.name));
    }
    return measures;
}

void classes_measure_across_files(Review *review, Arena *arena) {
    Arena scratch = {0};
    Census census = {{.arena = &scratch}, {.arena = &scratch}};
    for (size_t i = 0; i < review->files.count; i++)
        count_classes(&census, &review->files.items[i]);
    for (size_t i = 0; i < review->files.count; i++) {
        ReviewFile *file = &review->files.items[i];
        ClassMeasures *measures = arena_new(arena, ClassMeasures, file->facts->classes.count);
        for (size_t j = 0; j < file->facts->classes.count; j++)
            measures[j] = measure_class(&census, file, &file->facts->classes.items[j], arena);
        file->classes = measures;
    }
    arena_free(&scratch);
}
