/* Finds the entry points: what package.json names, what a framework or a tool loads by its place, and what
 * any other text names. */
#include "analyzers/structure/reach/search.h"
#include "base/path.h"
#include "base/pattern.h"

/* These import for the code, or load it by rules of their own. */
#define OPAQUE_FRAMEWORKS                                                                                    \
    "@adonisjs/core @fastify/autoload @feathersjs/cli @quasar/app-vite @quasar/app-webpack @redwoodjs/core @strapi/strapi @tarojs/taro @dcloudio/uni-app @umijs/max @vuepress/core egg ember-cli ember-source meteor-node-stubs nitro nitropack nuxt plasmo sails sst umi unplugin-auto-import unplugin-vue-components vitepress vuepress wxt @stencil/core @oclif/core oclif vike blitz convex @raycast/api"

/* Patterns from the package's folder, or its src/. */
static const char *const frameworks[][2] = {
    {"next",
     "pages/** app/**/page.* app/**/layout.* app/**/route.* app/**/loading.* app/**/error.* app/**/global-* app/**/not-found.* app/**/template.* app/**/default.* app/**/forbidden.* app/**/unauthorized.* app/**/sitemap.* app/**/robots.* app/**/manifest.* app/**/*icon* app/**/*-image.* middleware.* proxy.* instrumentation* mdx-components.* i18n/request.* i18n.*"},
    {"@sveltejs/kit",
     "routes/**/+* hooks.* hooks/** service-worker* service-worker/** params/** instrumentation*"},
    {"astro", "pages/** content.config.* content/** middleware.* middleware/** actions/index.*"},
    {"@remix-run/dev @react-router/dev", "app/root.* app/routes.* app/routes/** app/entry.* server.*"},
    {"@tanstack/react-router @tanstack/react-start @solidjs/start @builder.io/qwik-city vite-plugin-pages unplugin-vue-router",
     "routes/** app/routes/** pages/** router.* app.* root.* entry* client.* server.* start.*"},
    {"gatsby", "gatsby-* pages/** api/** templates/** html.*"},
    {"@docusaurus/core", "pages/** theme/** sidebars*"},
    {"expo react-native", "app/** App.* index.* **/*.ios.* **/*.android.* **/*.native.* **/*.web.*"},
    {"@angular/core", "main.* polyfills.* environments/**"},
    {"@nestjs/core typeorm", "main.* **/*.entity.* **/*.subscriber.*"},
    {"react-scripts", "index.* setupTests.* setupProxy.* service-worker.*"},
};

/* Tools and people run or read these, whatever the framework. */
#define LOADED_FOLDERS                                                                                       \
    "__mocks__ __fixtures__ bench benchmark benchmarks bin cypress demo demos docs e2e example examples fixtures migrations playground public script scripts seeders seeds static stories template templates tools www"
#define LOADED_AT_TOP "api assets functions netlify plugins supabase"

static bool is_loaded_by_place(Str path) {
    Str name = str_after_last(path, '/'), rest = str_before_last(path, '/');
    if (!rest.size || str_in(str_slice(rest, 0, str_find(rest, "/")), LOADED_AT_TOP))
        return true;
    for (Str folder; str_split(&rest, '/', &folder);)
        if (str_in(folder, LOADED_FOLDERS) || str_starts(folder, "."))
            return true;
    Str kind = str_after_last(str_before_last(name, '.'), '.');
    return str_starts(name, ".") || !str_contains(name, ".") ||
           (str_contains(str_before_last(name, '.'), ".") &&
            str_in(kind, "bench config conf cy d e2e e2e-spec setup stories story worker"));
}

/* Outside the folders of source, a file that exports nothing is there to be run. */
static bool is_script(const Facts *facts, Str path) {
    for (const BindingFacts *it = facts->bindings.items; it != array_end(facts->bindings); it++)
        if (it->kind == BINDING_EXPORT || it->kind == BINDING_PASSES_ALL)
            return false;
    return !facts->file.is_embedded && !str_in(str_slice(path, 0, str_find(path, "/")), SOURCE_FOLDERS);
}

static bool depends_on(const NodePackage *package, const char *names) {
    static const char *const lists[] = {"dependencies", "devDependencies"};
    for (size_t i = 0; i < COUNT(lists); i++) {
        const Json *list = json_at(package->manifest, lists[i], JSON_OBJECT);
        for (const Json *entry = list ? list->first : NULL; entry; entry = entry->next)
            if (str_in(str_of(entry->key), names) && !str_starts(entry->text, "\"workspace:"))
                return true;
    }
    return false;
}

bool is_dependency(const ReachSearch *search, uint32_t package, Str target) {
    size_t scope = str_starts(target, "@") ? min_size(str_find(target, "/") + 1, target.size) : 0;
    const char *name =
        str_copy(search->arena, str_slice(target, 0, scope + str_find(str_from(target, scope), "/")));
    bool is_found = str_starts(target, "node:");
    while (!is_found && package != NO_INDEX) {
        const NodePackage *own = &search->packages.items[package];
        is_found = depends_on(own, name);
        package = own->folder.size ? package_around(search, own->folder) : NO_INDEX;
    }
    return is_found;
}

static bool matches_any(Str path, const char *patterns) {
    path = str_from(path, str_starts(path, "src/") ? strlen("src/") : 0);
    for (Str rest = str_of(patterns), glob; str_split(&rest, ' ', &glob);)
        if (pattern_matches(&(Pattern){glob, .anchored = true}, path, false))
            return true;
    return false;
}

/* What package.json names is mostly a build product, whose source lies in a folder of another name. */
static bool mark_target(ReachSearch *search, const NodePackage *package, Str target) {
    static const char *const homes[] = {"", "src/", "source/", "lib/"};
    bool is_found = false, is_pattern = str_contains(target, "*");
    Str rest = str_from(target, str_starts(target, "./") ? 2 : 0), dropped;
    do {
        for (size_t i = 0; i < COUNT(homes); i++) {
            Str path = str_of(arena_printf(search->arena, "%s%.*s", homes[i], STR_ARG(rest)));
            is_found |= is_pattern ? mark_folder(search, package->folder, path)
                                   : mark_module(search, package->folder, path);
        }
    } while (!is_found && str_contains(rest, "/") && str_split(&rest, '/', &dropped));
    return is_found;
}

/* A pattern that leads to declarations opens the package's types, and none of its code. */
static bool mark_export(ReachSearch *search, NodePackage *package, Str target) {
    if (str_contains(target, "*") && str_ends(target, ".d.ts"))
        return package->has_public_types = true;
    return !str_in(str_after_last(target, '.'), "css scss json md svg wasm") &&
           mark_target(search, package, target);
}

/* Whether any of the paths in it, under whatever conditions, is a module. */
static bool mark_targets(ReachSearch *search, NodePackage *package, const Json *value) {
    Array(const Json *) pending = {0};
    bool is_found = false;
    if (value)
        array_push(search->arena, pending, value);
    while (pending.count) {
        value = pending.items[--pending.count];
        for (const Json *item = value->first; item; item = item->next)
            array_push(search->arena, pending, item);
        if (value->type == JSON_STRING)
            is_found |= mark_export(search, package, str_of(value->string));
    }
    return is_found;
}

static bool names_code(const Json *value) {
    return str_contains(value->text, "js\"") || str_contains(value->text, "ts\"");
}

/* A subpath or a program whose source cannot be told may be any file. */
static void read_parts(ReachSearch *search, NodePackage *package, const char *key) {
    const Json *parts = json_at(package->manifest, key, JSON_OBJECT);
    for (const Json *part = parts ? parts->first : NULL; part; part = part->next) {
        bool is_own_part = strcmp(key, "bin") == 0 || str_starts(str_of(part->key), "./");
        if (is_own_part && !mark_targets(search, package, part) && names_code(part))
            package->is_open |= !mark_target(search, package, str_of(part->key));
    }
}

static void read_manifest(ReachSearch *search, NodePackage *package, const char *path, Str text) {
    static const char *const keys[] = {"main",    "module",        "browser",      "source",  "types",
                                       "typings", "bin",           "exports",      "imports", "svelte",
                                       "unpkg",   "publishConfig", "typesVersions"};
    static const char *const usual[] = {"src/index", "src/main", "src/cli", "source/index", "lib/index"};
    package->is_open = !package->manifest || package->manifest->type != JSON_OBJECT ||
                       depends_on(package, OPAQUE_FRAMEWORKS);
    if (package->is_open)
        return;
    for (size_t i = 0; i < COUNT(keys); i++)
        package->has_entry |= mark_targets(search, package, json_member(package->manifest, keys[i]));
    for (size_t i = 0; i < COUNT(usual); i++)
        package->has_entry |= mark_module(search, package->folder, str_of(usual[i]));
    read_parts(search, package, "exports");
    read_parts(search, package, "bin");
    mark_named_in(search, path, text);
}

static void read_packages(ReachSearch *search, StringList *paths, Str *texts) {
    const Manifests *manifests = search->manifests;
    for (size_t i = 0; i < manifests->paths.count; i++) {
        const char *path = manifests->paths.items[i];
        NodePackage package = {str_before_last(str_of(path), '/')};
        if (strcmp(path_name(path), "package.json") != 0 ||
            !manifests->read(&texts[paths->count], manifests->context, path, search->arena))
            continue;
        if (!json_parse(&package.manifest, texts[paths->count], path, search->arena, &(Error){0}))
            package.manifest = NULL;
        array_push(search->arena, *paths, path);
        array_push(search->arena, search->packages, package);
        *map_at(&search->by_folder, hash_str(package.folder)) = (uint32_t)search->packages.count;
    }
}

/* A tool runs all the migrations of a folder, unless the folder has a module that lists them. */
static bool is_listed_migration(const ReachSearch *search, const char *path) {
    Str folder = str_before_last(str_of(path), '/');
    return str_contains(folder, "/migrations/") && map_get(&search->by_path, hash_str(folder)) &&
           !str_starts(str_of(path_name(path)), "index.");
}

static void mark_by_place(ReachSearch *search) {
    uint32_t *used = arena_new(search->arena, uint32_t, search->packages.count);
    for (size_t i = 0; i < search->packages.count * COUNT(frameworks); i++)
        used[i / COUNT(frameworks)] |= (uint32_t)depends_on(&search->packages.items[i / COUNT(frameworks)],
                                                            frameworks[i % COUNT(frameworks)][0])
                                       << i % COUNT(frameworks);
    for (size_t i = 0; i < search->review->files.count; i++) {
        if (search->homes[i] == NO_INDEX)
            continue;
        NodePackage *package = &search->packages.items[search->homes[i]];
        Str path = str_from(str_of(search->review->files.items[i].project_path),
                            package->folder.size + (package->folder.size > 0));
        for (size_t j = 0; j < COUNT(frameworks); j++)
            if ((used[search->homes[i]] >> j & 1) && matches_any(path, frameworks[j][1]))
                package->has_entry = search->is_entry[i] = true;
        search->is_entry[i] |= is_script(search->review->files.items[i].facts, path);
        search->is_entry[i] |= is_loaded_by_place(path) &&
                               !is_listed_migration(search, search->review->files.items[i].project_path);
    }
}

static void read_text(ReachSearch *search, const char *path) {
    Arena scratch = {0};
    Str text;
    uint32_t package = package_around(search, str_of(path));
    if (search->manifests->read(&text, search->manifests->context, path, &scratch) &&
        mark_named_in(search, path, text) && package != NO_INDEX &&
        str_is(str_of(path_name(path)), "index.html"))
        search->packages.items[package].has_entry = true;
    arena_free(&scratch);
}

bool reach_may_name_modules(const char *path) {
    Str name = str_of(path_name(path)), extension = str_after_last(name, '.');
    /* A page's front matter names its layout. */
    if (str_is(extension, "md"))
        return str_contains(str_of(path), "src/");
    if (str_is(extension, "json"))
        return str_in(
            name,
            "angular.json app.json deno.json firebase.json manifest.json nest-cli.json nodemon.json project.json registry.json vercel.json jest.config.json .mocharc.json");
    return (str_in(extension,
                   "html ejs hbs njk pug erb mdx toml yaml yml jsonc sh Dockerfile Makefile Procfile") &&
            !str_contains(name, "lock")) ||
           str_starts(name, "Dockerfile");
}

/* A script of another language beside package.json may bundle its modules. */
static bool is_read_as_text(const ReachSearch *search, const ReviewFile *file) {
    if (is_module(file))
        return file->problem || file->facts->file.parse_errors;
    return file->language &&
           map_get(&search->by_folder, hash_str(str_before_last(str_of(file->project_path), '/')));
}

/* What was not read as code may still import. */
static void read_asides(ReachSearch *search) {
    const Review *review = search->review;
    for (size_t i = 0; i < search->manifests->asides.count; i++)
        read_text(search, search->manifests->asides.items[i]);
    for (const SkippedFile *file = review->skipped.items; file != array_end(review->skipped); file++)
        if (!str_starts(str_of(file->reason), "vendored") && !str_starts(str_of(file->reason), "minified") &&
            str_in(str_after_last(str_of(file->project_path), '.'),
                   "js jsx mjs cjs ts tsx mts cts vue svelte astro"))
            read_text(search, file->project_path);
    for (const ReviewFile *file = review->files.items; file != array_end(review->files); file++)
        if (is_read_as_text(search, file))
            read_text(search, file->project_path);
}

void entries_find(ReachSearch *search) {
    StringList paths = {0};
    Str *texts = arena_new(search->arena, Str, search->manifests->paths.count);
    read_packages(search, &paths, texts);
    if (!search->packages.count)
        return;
    for (size_t i = 0; i < search->review->files.count; i++) {
        const ReviewFile *file = &search->review->files.items[i];
        search->homes[i] = is_module(file) ? package_around(search, str_of(file->project_path)) : NO_INDEX;
    }
    paths_index(search);
    for (size_t i = 0; i < paths.count; i++)
        read_manifest(search, &search->packages.items[i], paths.items[i], texts[i]);
    mark_by_place(search);
    read_asides(search);
    /* A script that names a file of tests runs it, and takes none of its exports. */
    for (size_t i = 0; i < search->review->files.count; i++)
        if (search->review->files.items[i].is_test)
            search->is_entry[i] =
                str_contains(str_of(search->review->files.items[i].project_path), "__mocks__/");
}
