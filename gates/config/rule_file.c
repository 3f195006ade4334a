/* Follows `extends` and `overrides`, and hands each section of a file to its loader. */
#include "base/buffer.h"
#include "base/path.h"
#include "base/suggest.h"
#include "gates/config/loader.h"
#include "model/registry.h"
#include "rules/rules.h"

extern const char *const embedded_default_json, *const embedded_strict_json;

static const char *const shipped_names[] = {"assay:default", "assay:strict", "assay:packs"};
static const char *const file_keys[] = {"$schema", "extends", "exclude",      "include",
                                        "tests",   "rules",   "overrides",    "gates",
                                        "layers",  "queries", "test_command", "aliases"};
static const char *const override_keys[] = {"paths", "languages", "extends", "rules"};

static bool load_file(Loader *loader, const char *name, JsonPlace wanted_at, const Selector *selector);

static bool is_listed(const char *name, const StringList *names) {
    return name_index(name, names->items, names->count) < names->count;
}

static bool load_extends(Loader *loader, const Json *extends, const Selector *selector) {
    const Json *item = NULL;
    if (!load_strings(&item, loader, extends))
        return false;
    for (; item; item = item->next) {
        const char *name = item->string;
        if (!str_starts(str_of(name), "assay:"))
            name = path_normalize(
                loader->arena, path_join(loader->arena, path_parent(loader->arena, item->place.file), name));
        if (!load_file(loader, name, item->place, selector))
            return false;
    }
    return true;
}

static bool load_override(Loader *loader, const Json *object, const Selector *outer) {
    const Selector *selector = NULL;
    if (!json_expect(object, JSON_OBJECT, "an override", loader->err) ||
        !json_expect_keys(object, override_keys, COUNT(override_keys), loader->err) ||
        !load_selector(&selector, loader, object, outer))
        return false;
    if (selector == outer)
        return json_fail(loader->err, object->place,
                         "this override selects no files. Give it \"paths\" or \"languages\".");
    const Json *extends = json_member(object, "extends"), *rules = json_member(object, "rules");
    return (!extends || load_extends(loader, extends, selector)) &&
           (!rules || load_rules(loader, rules, selector));
}

static bool load_overrides(Loader *loader, const Json *list, const Selector *outer) {
    if (!json_expect(list, JSON_ARRAY, "\"overrides\"", loader->err))
        return false;
    for (const Json *object = list->first; object; object = object->next)
        if (!load_override(loader, object, outer))
            return false;
    return true;
}

/* Lists for the same files are joined, so that a later "!pattern" can undo an inherited one. */
static bool load_path_rule(PathRuleList *rules, Loader *loader, const Json *value, const Selector *selector) {
    if (!value)
        return true;
    selector = selector == loader->folder_selector ? NULL : selector;
    size_t index = 0;
    while (index < rules->count && rules->items[index].selector != selector)
        index++;
    if (index == rules->count)
        array_push(loader->arena, *rules, (PathRule){.selector = selector});
    return load_patterns(&rules->items[index].paths, loader, value);
}

static bool load_test_command(Loader *loader, const Json *value, const Selector *selector) {
    const Json *word = NULL;
    if (!json_expect(value, JSON_ARRAY, "\"test_command\", the words of a command,", loader->err) ||
        !load_strings(&word, loader, value))
        return false;
    if (loader->folder)
        return json_fail(
            loader->err, value->key_place,
            "there is one \"test_command\" for the project. Move it to the rule file at the top.");
    StringList command = {0};
    for (; word; word = word->next)
        array_push(loader->arena, command, word->string);
    if (!selector)
        loader->settings->test_command = command;
    return true;
}

static bool load_sections(Loader *loader, const Json *root, const Selector *selector) {
    static const struct {
        const char *key;
        bool (*load)(Loader *loader, const Json *value, const Selector *selector);
    } sections[] = {{"extends", load_extends},           {"queries", load_queries}, {"rules", load_rules},
                    {"overrides", load_overrides},       {"gates", load_gates},     {"layers", load_layers},
                    {"test_command", load_test_command}, {"aliases", load_aliases}};
    if (!json_expect(root, JSON_OBJECT, "a rule file", loader->err) ||
        !json_expect_keys(root, file_keys, COUNT(file_keys), loader->err))
        return false;
    loader->inherits_default |= !selector && !json_member(root, "extends");
    for (size_t i = 0; i < COUNT(sections); i++) {
        const Json *value = json_member(root, sections[i].key);
        if (value && !sections[i].load(loader, value, selector))
            return false;
    }
    Settings *settings = loader->settings;
    return load_path_rule(&settings->exclude, loader, json_member(root, "exclude"), selector) &&
           load_path_rule(&settings->include, loader, json_member(root, "include"), selector) &&
           load_path_rule(&settings->tests, loader, json_member(root, "tests"), selector);
}

static bool read_text(Str *out, const Loader *loader, const char *name, JsonPlace wanted_at) {
    const RuleFileReader *reader = &loader->request->reader;
    if (!str_starts(str_of(name), "assay:")) {
        if (reader->read(out, reader->context, name, loader->err))
            return true;
        error_set(loader->err, "cannot read the rule file %s: %s. Check its path.", name,
                  loader->err->message);
        return wanted_at.line && json_fail(loader->err, wanted_at, "%s", loader->err->message);
    }
    size_t index = 0;
    Json value = {.type = JSON_STRING, .place = wanted_at, .string = name};
    if (!load_choice(&index, loader, &value, "shipped rule file", NAMES(shipped_names)))
        return false;
    const char *texts[] = {embedded_default_json, embedded_strict_json, "{\"extends\": \"assay:default\"}"};
    *out = str_of(texts[index]);
    return true;
}

static bool report_loop(const Loader *loader, const char *name, JsonPlace place) {
    Buffer chain = {.arena = loader->arena};
    for (size_t i = name_index(name, loader->open_files.items, loader->open_files.count);
         i < loader->open_files.count; i++)
        buffer_printf(&chain, "%s -> ", loader->open_files.items[i]);
    return json_fail(loader->err, place, "\"extends\" goes round in a loop: %s%s. Remove one of these links.",
                     buffer_str(&chain).data, name);
}

static bool apply_file(Loader *loader, const char *name, JsonPlace wanted_at, const Selector *selector) {
    Str text;
    const Json *root = NULL;
    array_push(loader->arena, loader->open_files, name);
    array_push(loader->arena, loader->settings->files, name);
    bool ok = read_text(&text, loader, name, wanted_at) &&
              json_parse(&root, text, name, loader->arena, loader->err) &&
              load_sections(loader, root, selector);
    loader->open_files.count--;
    /* Outside an override, each rule has its defaults already. */
    if (ok && selector && strcmp(name, shipped_names[0]) == 0)
        load_defaults(loader, name, false, selector);
    if (ok && strcmp(name, shipped_names[2]) == 0)
        load_defaults(loader, name, true, selector);
    return ok;
}

/* A nested file builds on those above it, whether it says so or not. */
static bool applies_from_above(const Loader *loader, const char *name) {
    if (!loader->folder || !loader->open_files.count || str_starts(str_of(name), "assay:"))
        return false;
    const char *own = loader->open_files.items[0], *folder = path_parent(loader->arena, name);
    return is_listed(name, &loader->applied) ||
           (strcmp(path_name(name), path_name(own)) == 0 && is_listed(name, &loader->settings->files) &&
            path_below(folder, own));
}

static bool load_file(Loader *loader, const char *name, JsonPlace wanted_at, const Selector *selector) {
    if (is_listed(name, &loader->open_files))
        return report_loop(loader, name, wanted_at);
    if (++loader->files_read > EXTENDS_LIMIT)
        return json_fail(loader->err, wanted_at,
                         "\"extends\" leads to more than %d files. Is there a loop through a link?",
                         EXTENDS_LIMIT);
    loader->inherits_default |= !selector && strcmp(name, shipped_names[0]) == 0;
    if ((!selector && is_listed(name, &loader->applied)) || applies_from_above(loader, name))
        return true;
    if (!selector)
        array_push(loader->arena, loader->applied, name);
    return apply_file(loader, name, wanted_at, selector);
}

/* One that the top file extends applies as that says. Among tests, it is taken for their data. */
static bool load_nested(Loader *loader) {
    const Settings *settings = loader->settings;
    const StringList extended = {
        arena_copy(loader->arena, settings->files.items, settings->files.count * sizeof(char *)),
        settings->files.count};
    for (size_t i = 0; i < loader->request->nested.count; i++) {
        const char *path = loader->request->nested.items[i];
        const char *name =
            path_normalize(loader->arena, path_join(loader->arena, loader->request->top, path));
        if (is_listed(name, &extended) || settings_exclude(settings, path, NULL) ||
            path_rules_select(&settings->tests, path, NULL))
            continue;
        loader->folder = path_parent(loader->arena, path);
        loader->folder_selector = load_folder_selector(loader);
        loader->files_read = 0;
        if (!load_file(loader, name, (JsonPlace){.file = name}, loader->folder_selector))
            return false;
    }
    return true;
}

bool settings_load(Settings *out, const SettingsRequest *request, Arena *arena, Error *err) {
    *out = (Settings){.rule_file = request->file};
    Registry empty = {
        .builtin_count = builtin_rule_count, .by_id.arena = arena, .by_address.arena = arena, .arena = arena};
    out->registry = arena_copy(arena, &empty, sizeof empty);
    for (size_t i = 0; i < builtin_rule_count; i++)
        registry_add(out->registry, builtin_rules[i]);
    Loader loader = {.settings = out, .request = request, .arena = arena, .err = err};
    load_shipped_queries(&loader);
    if (!load_file(&loader, shipped_names[0], (JsonPlace){.file = shipped_names[0]}, NULL))
        return false;
    loader.inherits_default = !request->file;
    if (request->file &&
        !load_file(&loader, path_normalize(arena, request->file), (JsonPlace){.file = request->file}, NULL))
        return false;
    out->registry->drops_defaults = !loader.inherits_default;
    if (!load_nested(&loader))
        return false;
    for (size_t i = 0; i < request->assignments.count; i++)
        if (!load_assignment(&loader, request->assignments.items[i]))
            return false;
    settings_resolve(out);
    return link_layers(&loader);
}
