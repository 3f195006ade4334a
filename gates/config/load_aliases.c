#include "base/path.h"
#include "gates/config/loader.h"

static size_t count_stars(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '*';
    return count;
}

bool load_aliases(Loader *loader, const Json *aliases, const Selector *selector) {
    if (!json_expect(aliases, JSON_OBJECT, "\"aliases\"", loader->err))
        return false;
    for (const Json *alias = aliases->first; alias; alias = alias->next) {
        if (!json_expect(alias, JSON_STRING, "the path that an alias stands for", loader->err))
            return false;
        if (!alias->key[0] || count_stars(alias->key) > 1 ||
            count_stars(alias->key) != count_stars(alias->string))
            return json_fail(
                loader->err, alias->key_place,
                "an alias has one star on both sides or on neither, as in \"@ui/*\": \"src/ui/*\"");
        const char *to = path_join(loader->arena, loader->folder ? loader->folder : "",
                                   alias->string + (alias->string[0] == '/'));
        array_push(loader->arena, loader->settings->aliases, (Alias){alias->key, to, selector});
    }
    return true;
}
