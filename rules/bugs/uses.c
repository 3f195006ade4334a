#include "base/hash.h"
#include "rules/bugs/interface.h"
#include "rules/bugs/signatures.h"
#include "rules/bugs/survey.h"

typedef struct {
    const Inspection *inspection;
    uint32_t import;
    Map seen;
} Recorder;

static void add(Recorder *recorder, Str name, const Term *place, bool is_member) {
    const Inspection *inspection = recorder->inspection;
    const Outline *outline = inspection->code->outline;
    bool is_called =
        place->slot == AS_CALLEE && place->parent->op != OP_NEW && !is_expected_to_fail(place->parent);
    const char *arguments = is_called ? arguments_text(inspection, place->parent) : NULL;
    bool needs_value = is_called && use_as_value(inspection, place->parent);
    uint64_t key = hash_mix(hash_mix(hash_str(name), arguments ? hash_str(str_of(arguments)) : 0),
                            (uint64_t)recorder->import << 2 | is_member << 1 | needs_value);
    if ((*map_at(&recorder->seen, key))++)
        return;
    UseFacts use = {recorder->import,
                    facts_add_text(inspection->facts, name, inspection->arena),
                    arguments ? facts_add_text(inspection->facts, str_of(arguments), inspection->arena) : 0,
                    term_line(inspection, place),
                    outline_column(outline, &inspection->survey->cursor, place->span.start),
                    .is_member = is_member,
                    .needs_value = needs_value};
    use.end_column = outline_line(outline, place->span.end) == use.line
                         ? outline_column(outline, &inspection->survey->cursor, place->span.end)
                         : 0;
    array_push(inspection->arena, inspection->facts->uses, use);
}

/* The name that a JavaScript import has in its module. Empty if it binds the module itself. */
static Str exported_name(const Outline *outline, const Import *import) {
    size_t token = outline_token_at(outline, import->name.start);
    if (!str_contains(str_slice(outline->text, import->statement.start, import->name.start), "{")) {
        bool is_default = str_starts(outline_text(outline, import->statement), "import") &&
                          !str_is(outline_token_text(outline, token - 1), "as") &&
                          !outline_token_is(outline, token + 1, '=');
        return str_of(is_default ? "default" : "");
    }
    return outline_token_text(outline,
                              str_in(outline_token_text(outline, token - 1), "as :") ? token - 2 : token);
}

/* In Python, a plain `import a.b` binds `a`. */
static bool binds_only_package(const Inspection *inspection, const Import *import, const Term *name) {
    return import->scheme == SCHEME_PYTHON && !(import->flags & IMPORT_MAY_BE_MEMBER) &&
           str_starts(import->target, SAY("%s.", spelt(inspection, name)));
}

static bool reads_member(const Term *term) {
    return term->kind == TERM_MEMBER && term->slot != AS_TARGET;
}

static void record_import(Recorder *recorder, const Term *name) {
    const Inspection *inspection = recorder->inspection;
    const Import *import = &inspection->code->outline->imports.items[recorder->import];
    bool is_python = is_in(inspection, "python");
    Str own =
        is_python ? str_after_last(import->target, '.') : exported_name(inspection->code->outline, import);
    bool has_members = is_python || !own.size;
    for (size_t i = 0; i < name->variable->mentions.count; i++) {
        const Term *mention = name->variable->mentions.items[i];
        if (own.size && (mention == name || mention->slot == AS_CALLEE))
            add(recorder, own, mention, false);
        if (has_members && reads_member(mention->parent))
            add(recorder, name_of(inspection, mention->parent), mention->parent, true);
    }
}

static bool is_only_value(const Term *name) {
    return name->variable && name->variable->declaration == name && name->variable->writes == 1;
}

void uses_record(const Inspection *inspection) {
    const Outline *outline = inspection->code->outline;
    const Term *top = inspection->code->top;
    Recorder recorder = {inspection, .seen = {.arena = inspection->arena}};
    Map imports = {.arena = inspection->arena};
    for (uint32_t i = 0; i < outline->imports.count; i++)
        *map_at(&imports, outline->imports.items[i].name.start) =
            outline->imports.items[i].name.end ? i + 1 : 0;
    for (const Term *term = outline->imports.count ? top : NULL; term; term = term_following(term, top)) {
        recorder.import = (is_only_value(term) ? map_get(&imports, term->span.start) : 0) - 1;
        if (recorder.import != NO_INDEX && term_enclosing(term, TERM_TRY) == no_term &&
            !binds_only_package(inspection, &outline->imports.items[recorder.import], term))
            record_import(&recorder, term);
    }
}

/* In Python, `from a import b` may bring a module or a name in one. */
static bool binds_module(const ReviewFile *user, const UseFacts *use, const ReviewFile *target) {
    Str path = str_before_last(str_of(target->project_path), '.');
    path = str_is(str_after_last(path, '/'), "__init__") ? str_before_last(path, '/') : path;
    Str imported = str_of(facts_text(user->facts, user->facts->imports.items[use->import].target));
    return str_equal(str_after_last(path, '/'), str_after_last(imported, '.'));
}

/* `from .time import time` brings a name that is spelt like its module. */
static bool repeats_module(const ReviewFile *user, const UseFacts *use) {
    Str imported = str_of(facts_text(user->facts, user->facts->imports.items[use->import].target));
    return str_equal(str_after_last(imported, '.'), str_after_last(str_before_last(imported, '.'), '.'));
}

UseTarget use_target_in(const Review *review, uint32_t index, const ReviewFile *user, const UseFacts *use) {
    if (index == NO_INDEX)
        return (UseTarget){0};
    UseTarget target = {&review->files.items[index]};
    if (user->facts->imports.items[use->import].scheme == SCHEME_PYTHON &&
        (binds_module(user, use, target.file) != use->is_member || repeats_module(user, use)))
        return (UseTarget){0};
    uint32_t name = (uint32_t)hash_str(str_of(facts_text(user->facts, use->name)));
    for (size_t i = 0; i < target.file->facts->exports.count && !target.definition; i++)
        target.definition =
            target.file->facts->exports.items[i].name == name ? &target.file->facts->exports.items[i] : NULL;
    return target;
}

Finding *report_use(const Check *check, const UseFacts *use, UseTarget target, const char *message) {
    Finding *finding = report_at(check, use->line, use->column, message);
    finding->end_column = use->end_column;
    finding->identity.body = hash_str(str_of(message));
    finding->identity.signature = (uint32_t)finding->identity.body;
    if (target.definition)
        finding->related = (Related){target.file->path, "it is defined here", target.definition->line};
    return finding;
}
