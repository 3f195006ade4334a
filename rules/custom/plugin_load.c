#include <dlfcn.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/library.h"
#include "base/suggest.h"
#include "base/system.h"
#include "model/registry.h"
#include "rules/custom/matcher.h"

enum { PLUGIN_SIZE_LIMIT_MB = 512 };

static bool check_name(const char *name, const char *what, Arena *arena, Error *err) {
    return (name && *name && !strpbrk(name, "/.") && strcmp(name, rule_id_from(name, arena)) == 0) ||
           fail(err, "the name \"%s\" of %s is not one of letters, digits, \"-\" and \"_\"", name ? name : "",
                what);
}

static bool add_rule(Plugin *plugin, const AssayRule *rule, const char *origin, Settings *settings,
                     Error *err) {
    Arena *arena = settings->registry->arena;
    size_t severity = name_index(rule->severity ? rule->severity : "", severity_names, SEVERITY_COUNT);
    if (!check_name(rule->id, "a rule", arena, err))
        return false;
    const char *name = arena_printf(arena, "%s/%s", plugin->definition->name, rule->id);
    if (severity == SEVERITY_COUNT)
        return fail(err, "the severity of %s is not \"error\", \"warning\" or \"note\"", name);
    if (registry_find(settings->registry, name))
        return fail(err, "there already is a rule %s", name);
    registry_declare(settings->registry, tool_rule(name, rule->description ? rule->description : name,
                                                   (Severity)severity, origin));
    array_push(arena, plugin->rules, name);
    return true;
}

static bool add_metric(Plugin *plugin, const AssayMetric *metric, Settings *settings, Error *err) {
    Arena *arena = settings->registry->arena;
    if (!check_name(metric->name, "a metric", arena, err))
        return false;
    const char *name = arena_printf(arena, "%s/%s", plugin->definition->name, metric->name);
    if (settings_find_metric(settings, name) != METRIC_ABSENT)
        return fail(err, "there already is a metric %s", name);
    if (settings->metrics.count == ADDED_METRIC_LIMIT)
        return fail(err, "plugins can add %d metrics in all, and %s is one more", ADDED_METRIC_LIMIT, name);
    array_push(arena, settings->metrics, (AddedMetric){name, metric->total == ASSAY_MAX});
    array_push(arena, plugin->metrics, name);
    return true;
}

static bool check_definition(const AssayPlugin *definition, Arena *arena, Error *err) {
    StringList ids = language_ids(arena);
    if (definition->version != ASSAY_PLUGIN_VERSION)
        return fail(
            err,
            "it was built for version %u of the plugin interface, and this assay has version %d. Build it again with this assay's <assay/plugin.h>",
            definition->version, ASSAY_PLUGIN_VERSION);
    if (!definition->review)
        return fail(err, "its assay_plugin has no `review` function");
    if ((definition->rule_count && !definition->rules) || (definition->metric_count && !definition->metrics))
        return fail(err, "its assay_plugin counts rules or metrics that it does not list");
    for (Str rest = str_of(definition->languages ? definition->languages : ""), id;
         str_split(&rest, ' ', &id);)
        if (name_index(str_copy(arena, id), ids.items, ids.count) == ids.count)
            return fail(err, "it names the unknown language \"%.*s\"", STR_ARG(id));
    return check_name(definition->name, "the plugin", arena, err);
}

static bool hash_file(uint64_t *out, const char *path, Error *err) {
    const size_t limit = (size_t)PLUGIN_SIZE_LIMIT_MB * MEGABYTE;
    Arena arena = {0};
    FileContents contents;
    int code = file_read(&contents, path, limit, &arena);
    *out = code ? 0 : hash_str(contents.bytes);
    bool is_cut = !code && contents.size <= limit && system_library_is_cut_short(contents.bytes);
    arena_free(&arena);
    if (is_cut)
        return fail(err, "it is cut short. Build or copy it again");
    if (code)
        return fail(err, "%s", file_error_text(code));
    return contents.size <= limit || fail(err, "it is larger than the limit of %d MB", PLUGIN_SIZE_LIMIT_MB);
}

static bool load_library(Plugin *plugin, const char *path, Arena *arena, Error *err) {
    if (!library_can_load(err))
        return false;
    /* Without a slash, the loader would search its own folders. */
    plugin_guard_enter(path);
    plugin->library =
        dlopen(strchr(path, '/') ? path : arena_printf(arena, "./%s", path), RTLD_NOW | RTLD_LOCAL);
    plugin_guard_leave();
    if (!plugin->library)
        return fail(err, "%s", dlerror());
    plugin->definition = dlsym(plugin->library, "assay_plugin");
    return plugin->definition
               ? check_definition(plugin->definition, arena, err)
               : fail(err, "it has no symbol assay_plugin. Define it as <assay/plugin.h> declares it");
}

bool plugin_open(Matcher *matcher, const char *path, Settings *settings, Arena *arena, Error *err) {
    Plugin *plugin = &matcher->plugin;
    const char *origin = arena_printf(arena, "--plugin %s", path);
    bool ok = hash_file(&matcher->key, path, err) && load_library(plugin, path, arena, err);
    for (size_t i = 0; ok && i < plugin->definition->rule_count; i++)
        ok = add_rule(plugin, &plugin->definition->rules[i], origin, settings, err);
    for (size_t i = 0; ok && i < plugin->definition->metric_count; i++)
        ok = add_metric(plugin, &plugin->definition->metrics[i], settings, err);
    return ok || fail(err, "cannot load the plugin %s: %s.", path, err->message);
}

void plugin_close(Plugin *plugin) {
    if (plugin->library)
        dlclose(plugin->library);
}
