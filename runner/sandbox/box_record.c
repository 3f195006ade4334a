#include "runner/sandbox/box_record.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"

#define RECORD_NAME "box.json"

enum { RECORD_FORMAT = 1, RECORD_LIMIT = 64 * 1024 };

static const Json *need(const Json *object, const char *key, JsonType type, Error *err) {
    const Json *member = json_member(object, key);
    if (!member)
        json_error_set(err, object->place, "\"%s\" is missing", key);
    return member && json_expect(member, type, key, err) ? member : NULL;
}

static bool read_amount(double *out, const Json *object, const char *key, Error *err) {
    const Json *member = need(object, key, JSON_NUMBER, err);
    if (!member)
        return false;
    *out = member->number;
    return (isfinite(*out) && *out >= 0) || json_fail(err, member->place, "%s is out of range", key);
}

static bool read_statistics(Box *box, const Json *record, Error *err) {
    const Json *runs = need(record, "by_status", JSON_OBJECT, err);
    const Json *totals = runs ? need(record, "totals", JSON_OBJECT, err) : NULL;
    if (!totals)
        return false;
    for (RunStatus status = 0; status < STATUS_COUNT; status++)
        if (json_member(runs, status_names[status]) &&
            !read_amount(&box->runs[status], runs, status_names[status], err))
            return false;
    return read_amount(&box->totals.wall_seconds, totals, "wall_seconds", err) &&
           read_amount(&box->totals.cpu_seconds, totals, "cpu_seconds", err) &&
           read_amount(&box->totals.memory_bytes, totals, "peak_memory_bytes", err);
}

static bool read_members(Box *box, const Json *record, Arena *arena, Error *err) {
    double format = 0;
    if (!read_amount(&format, record, "format", err))
        return false;
    if (format != RECORD_FORMAT)
        return fail(err, "it has format %g, and this version of assay reads format %d", format,
                    RECORD_FORMAT);
    const Json *created = need(record, "created", JSON_STRING, err), *used = json_member(record, "last_used");
    const Json *limits = created ? need(record, "limits", JSON_OBJECT, err) : NULL;
    if (!limits)
        return false;
    box->created = created->string;
    box->last_used = used && used->type == JSON_STRING ? used->string : NULL;
    return limits_read_json(&box->limits, limits, arena, err) && read_statistics(box, record, err);
}

bool record_read(Box *box, Arena *arena, Error *err) {
    const char *path = path_join(arena, box->folder, RECORD_NAME);
    FileContents file;
    int code = file_read(&file, path, RECORD_LIMIT, arena);
    if (code)
        return fail(err, "%s: %s", path, file_error_text(code));
    const Json *record = NULL;
    return json_parse(&record, text_decode(file.bytes, arena), path, arena, err) &&
           json_expect(record, JSON_OBJECT, "the record", err) && read_members(box, record, arena, err);
}

void box_write_json(JsonWriter *json, const Box *box) {
    double runs = 0;
    json_write_string(json, "id", box->id);
    json_write_string(json, "created", box->created);
    json_write_string(json, "last_used", box->last_used);
    limits_write_json(json, "limits", &box->limits);
    json_open_row(json, "by_status");
    for (RunStatus status = 0; status < STATUS_COUNT; status++) {
        json_write_number(json, status_names[status], box->runs[status]);
        runs += box->runs[status];
    }
    json_close_object(json);
    json_open_row(json, "totals");
    json_write_number(json, "runs", runs);
    json_write_number(json, "wall_seconds", box->totals.wall_seconds);
    json_write_number(json, "cpu_seconds", box->totals.cpu_seconds);
    json_write_number(json, "peak_memory_bytes", box->totals.memory_bytes);
    json_close_object(json);
}

/* Only the holder of the lock writes, so the draft has one name, and a killed run's is reused. */
bool record_write(const Box *box, const char *folder, Arena *arena, Error *err) {
    const char *path = path_join(arena, folder, RECORD_NAME), *draft = path_join(arena, folder, "box.draft");
    OutputFile file = {fopen(draft, "we"), path, path, draft};
    if (!file.stream)
        return fail(err, "cannot write %s: %s", path, strerror(errno));
    JsonWriter json = {.stream = file.stream};
    json_open_object(&json, NULL);
    json_write_number(&json, "format", RECORD_FORMAT);
    box_write_json(&json, box);
    json_close_object(&json);
    fflush(file.stream);
    fsync(fileno(file.stream));
    return output_commit(&file, err);
}
