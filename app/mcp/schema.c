#include "app/mcp/schema.h"

#include <math.h>

#include "app/rpc/rpc.h"

static bool is_in_range(const Json *value, const Json *schema) {
    const Json *least = json_member(schema, "minimum"), *most = json_member(schema, "maximum");
    return value->number == floor(value->number) && value->number >= least->number &&
           value->number <= (most ? most->number : UINT32_MAX);
}

/* Every list holds strings. */
static bool fits(const Json *value, const Json *schema) {
    Str type = str_of(json_string_at(schema, "type"));
    if (str_is(type, "integer"))
        return value->type == JSON_NUMBER && is_in_range(value, schema);
    if (!str_is(type, "array"))
        return value->type == (str_is(type, "string") ? JSON_STRING : JSON_BOOLEAN);
    const Json *item = value->first;
    while (item && item->type == JSON_STRING)
        item = item->next;
    return value->type == JSON_ARRAY && !item;
}

bool arguments_fit(const Json *arguments, const Json *schema, Error *err) {
    const Json *required = json_member(schema, "required");
    for (const Json *name = required ? required->first : NULL; name; name = name->next)
        if (!arguments || !json_member(arguments, name->string))
            return fail(err, "`%s` is missing.", name->string);
    for (const Json *value = arguments ? arguments->first : NULL; value; value = value->next) {
        const Json *own = json_member(json_member(schema, "properties"), value->key);
        if (!own)
            return fail(err, "this tool takes no `%s`. See its schema.", value->key);
        if (!fits(value, own))
            return fail(err, "`%s` does not fit its schema: %.*s", value->key, STR_ARG(own->text));
    }
    return true;
}
