#include "base/suggest.h"
#include "gates/config/loader.h"

static const char *const layer_keys[] = {"name", "paths", "may_use", "independent", "forbids"};

static StringList layer_names(const Loader *loader) {
    StringList names = {0};
    for (size_t i = 0; i < loader->settings->layers.count; i++)
        array_push(loader->arena, names, loader->settings->layers.items[i].name);
    return names;
}

static bool load_name(Layer *layer, const Loader *loader, const Json *name) {
    StringList taken = layer_names(loader);
    if (!json_expect(name, JSON_STRING, "\"name\"", loader->err))
        return false;
    layer->name =
        loader->folder ? arena_printf(loader->arena, "%s:%s", loader->folder, name->string) : name->string;
    return name_index(layer->name, taken.items, taken.count) == taken.count ||
           json_fail(loader->err, name->place,
                     "there is a layer \"%s\" already. Join the two, or rename one.", layer->name);
}

static bool load_limits(Layer *layer, const Loader *loader, const Json *object) {
    const Json *independent = json_member(object, "independent"), *forbids = json_member(object, "forbids"),
               *item = NULL;
    if ((independent && !json_expect(independent, JSON_BOOLEAN, "\"independent\"", loader->err)) ||
        (forbids && !load_strings(&item, loader, forbids)))
        return false;
    layer->is_independent = independent && independent->number != 0;
    for (; item; item = item->next) {
        const char *star = strchr(item->string, '*');
        if (!item->string[0] || (star && star[1]))
            return json_fail(
                loader->err, item->place,
                "name a package, such as \"react\", or the start of several, such as \"@aws-sdk/*\"");
        array_push(loader->arena, layer->forbids, item->string);
    }
    return true;
}

static bool load_layer(Layer *layer, const Loader *loader, const Json *object, const Selector *outer) {
    if (!json_expect(object, JSON_OBJECT, "a layer", loader->err) ||
        !json_expect_keys(object, layer_keys, COUNT(layer_keys), loader->err))
        return false;
    if (!json_member(object, "name") || !json_member(object, "paths"))
        return json_fail(loader->err, object->place, "a layer needs a \"name\" and \"paths\"");
    *layer = (Layer){.source = object};
    return load_name(layer, loader, json_member(object, "name")) && load_limits(layer, loader, object) &&
           load_selector(&layer->selector, loader, object, outer);
}

bool load_layers(Loader *loader, const Json *layers, const Selector *selector) {
    if (!json_expect(layers, JSON_ARRAY, "\"layers\"", loader->err))
        return false;
    for (const Json *object = layers->first; object; object = object->next) {
        Layer layer;
        if (!load_layer(&layer, loader, object, selector))
            return false;
        array_push(loader->arena, loader->settings->layers, layer);
    }
    return true;
}

/* The layers of a nested rule file have its folder before their names. It finds its own first. */
static const char *name_beside(const Loader *loader, const Layer *layer, StringList names, const char *name) {
    int prefix = (int)(strlen(layer->name) - strlen(json_member(layer->source, "name")->string));
    const char *own = arena_printf(loader->arena, "%.*s%s", prefix, layer->name, name);
    return name_index(own, names.items, names.count) < names.count ? own : name;
}

bool link_layers(const Loader *loader) {
    StringList names = layer_names(loader);
    for (size_t i = 0; i < names.count; i++) {
        Layer *layer = &loader->settings->layers.items[i];
        const Json *list = json_member(layer->source, "may_use"), *item = NULL;
        if (list && !load_strings(&item, loader, list))
            return false;
        for (size_t index = 0; item; item = item->next) {
            Json name = *item;
            name.string = name_beside(loader, layer, names, item->string);
            if (!load_choice(&index, loader, &name, "layer", names))
                return false;
            array_push(loader->arena, layer->may_use, name.string);
        }
    }
    return true;
}
