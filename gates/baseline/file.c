#include <inttypes.h>
#include <stdlib.h>

#include "base/json_writer.h"
#include "gates/baseline/baseline.h"

enum { BASELINE_SCHEMA = 1 };

#define WAY_OUT "Restore the file from Git, or write it anew with `assay baseline`."

static bool read_text(const char **out, const Json *entry, const char *key, Error *err) {
    const Json *member = json_member(entry, key);
    if (!member)
        return json_fail(err, entry->place, "this entry has no \"%s\"", key);
    *out = member->string;
    return json_expect(member, JSON_STRING, key, err);
}

static bool read_hash(uint64_t *out, const Json *entry, const char *key, Error *err) {
    const char *digits = NULL;
    char *end = NULL;
    if (!read_text(&digits, entry, key, err))
        return false;
    *out = strtoull(digits, &end, 16);
    return (*digits && !*end) || json_fail(err, entry->place, "\"%s\" must be hexadecimal digits", key);
}

static bool read_sketch(BodySketch *out, const Json *entry, Error *err) {
    const char *digits = "";
    if (!json_member(entry, "sketch"))
        return true;
    if (!read_text(&digits, entry, "sketch", err))
        return false;
    if (strlen(digits) != BODY_SKETCH_DIGITS || strspn(digits, "0123456789abcdef") != BODY_SKETCH_DIGITS)
        return json_fail(err, entry->place, "\"sketch\" must be %d hexadecimal digits", BODY_SKETCH_DIGITS);
    memcpy(out->digits, digits, sizeof out->digits);
    return true;
}

static bool read_entry(BaselineEntry *out, const Json *entry, Error *err) {
    const Json *value = json_member(entry, "value");
    uint64_t signature = 0;
    *out = (BaselineEntry){.value = value ? value->number : NAN, .line = entry->place.line};
    bool ok = json_expect(entry, JSON_OBJECT, "an entry", err) &&
              read_text(&out->identity.path, entry, "path", err) &&
              read_text(&out->identity.function, entry, "function", err) &&
              read_text(&out->rule, entry, "rule", err) && read_hash(&signature, entry, "signature", err) &&
              read_hash(&out->identity.body, entry, "body", err) && read_sketch(&out->sketch, entry, err);
    out->identity.signature = (uint32_t)signature;
    return ok && (!value || json_expect(value, JSON_NUMBER, "value", err));
}

static bool read_document(Baseline *out, const Json *root, Arena *arena, Error *err) {
    const Json *schema = json_member(root, "schema"), *entries = json_member(root, "findings");
    if (!schema || !entries || entries->type != JSON_ARRAY)
        return json_fail(err, root->place,
                         "a baseline is an object with \"schema\" and a list of \"findings\"");
    if (schema->number != BASELINE_SCHEMA)
        return json_fail(err, schema->place,
                         "this version of assay reads only baselines of schema %d, so a newer one is needed",
                         BASELINE_SCHEMA);
    for (const Json *item = entries->first; item; item = item->next) {
        BaselineEntry entry;
        if (item->type == JSON_NULL)
            continue;
        if (!read_entry(&entry, item, err))
            return false;
        array_push(arena, *out, entry);
    }
    return true;
}

static bool has_conflict(Str text) {
    return str_starts(text, "<<<<<<< ") || str_contains(text, "\n<<<<<<< ") ||
           str_contains(text, "\n>>>>>>> ");
}

bool baseline_is_worth_keeping(Str text, Arena *arena) {
    const Json *root = NULL;
    Error damage;
    const Json *schema = json_parse(&root, text, "", arena, &damage) && root->type == JSON_OBJECT
                             ? json_member(root, "schema")
                             : NULL;
    return has_conflict(text) || (schema && schema->number > BASELINE_SCHEMA);
}

bool baseline_parse(Baseline *out, Str text, const char *file, Arena *arena, Error *err) {
    const Json *root = NULL;
    *out = (Baseline){0};
    if (json_parse(&root, text, file, arena, err) && read_document(out, root, arena, err))
        return true;
    if (has_conflict(text))
        return fail(
            err,
            "%s has an unresolved merge conflict. Keep the lines of both sides, then run `assay baseline --tighten`.",
            file);
    return baseline_is_worth_keeping(text, arena) ? false : fail(err, "%s. " WAY_OUT, err->message);
}

static int compare_entries(const void *left, const void *right) {
    const BaselineEntry *a = left, *b = right;
    const int orders[] = {strcmp(a->identity.path, b->identity.path),
                          strcmp(a->identity.function, b->identity.function), strcmp(a->rule, b->rule),
                          compare_sizes(a->identity.signature, b->identity.signature),
                          compare_sizes(a->identity.body, b->identity.body)};
    for (size_t i = 0; i < COUNT(orders); i++)
        if (orders[i])
            return orders[i];
    return (a->value > b->value) - (a->value < b->value);
}

static void write_hash(JsonWriter *json, const char *key, uint64_t hash) {
    char digits[sizeof hash * 2 + 1];
    snprintf(digits, sizeof digits, "%" PRIx64, hash);
    json_write_string(json, key, digits);
}

void baseline_write(FILE *stream, Baseline *baseline) {
    JsonWriter json = {.stream = stream};
    array_sort(*baseline, compare_entries);
    json_open_object(&json, NULL);
    json_write_number(&json, "schema", BASELINE_SCHEMA);
    json_open_list(&json, "findings");
    for (size_t i = 0; i < baseline->count; i++) {
        const BaselineEntry *entry = &baseline->items[i];
        json_open_row(&json, NULL);
        json_write_string(&json, "path", entry->identity.path);
        json_write_string(&json, "function", entry->identity.function);
        json_write_string(&json, "rule", entry->rule);
        write_hash(&json, "signature", entry->identity.signature);
        write_hash(&json, "body", entry->identity.body);
        if (!isnan(entry->value))
            json_write_number(&json, "value", entry->value);
        BodySketch sketch = baseline_sketch(entry);
        if (sketch.digits[0])
            json_write_string(&json, "sketch", sketch.digits);
        json_close_object(&json);
    }
    /* With a last item that never changes, every entry's line ends in a comma and merges alone. */
    json_write_string(&json, NULL, NULL);
    json_close_list(&json);
    json_close_object(&json);
}
