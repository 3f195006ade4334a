#include "base/json_writer.h"

#include <math.h>

#include "base/escape.h"
#include "base/utf8.h"

static bool needs_code(uint32_t code_point, const char *text, const char *at) {
    return is_control_code(code_point) || (code_point == '[' && starts_log_command(text, at));
}

static void write_quoted(FILE *stream, Str text) {
    const char *start = text.data;
    fputc_unlocked('"', stream);
    while (text.size) {
        uint32_t code_point = 0;
        size_t size = utf8_decode(text, &code_point);
        if (code_point == '\n')
            fputs_unlocked("\\n", stream);
        else if (size == 0 || needs_code(code_point, start, text.data))
            fprintf(stream, "\\u%04x", size ? code_point : UTF8_REPLACEMENT);
        else if (code_point == '"' || code_point == '\\')
            fprintf(stream, "\\%c", text.data[0]);
        else if (size == 1)
            fputc_unlocked(text.data[0], stream);
        else
            fwrite_unlocked(text.data, 1, size, stream);
        text = str_from(text, size ? size : 1);
    }
    fputc_unlocked('"', stream);
}

static void start_line(const JsonWriter *writer) {
    fprintf(writer->stream, "\n%*s", (int)writer->depth * 2, "");
}

static void start_item(JsonWriter *writer, const char *key) {
    if (writer->has_items)
        fputs_unlocked(writer->row_depth ? ", " : ",", writer->stream);
    if (writer->depth && !writer->row_depth)
        start_line(writer);
    if (key) {
        write_quoted(writer->stream, str_of(key));
        fputs_unlocked(": ", writer->stream);
    }
    writer->has_items = true;
}

static void open_bracket(JsonWriter *writer, const char *key, char bracket) {
    start_item(writer, key);
    fputc_unlocked(bracket, writer->stream);
    writer->depth++;
    writer->has_items = false;
}

static void close_bracket(JsonWriter *writer, char bracket) {
    writer->depth--;
    if (writer->has_items && !writer->row_depth)
        start_line(writer);
    if (writer->row_depth > writer->depth)
        writer->row_depth = 0;
    fputc_unlocked(bracket, writer->stream);
    if (writer->depth == 0)
        fputc_unlocked('\n', writer->stream);
    writer->has_items = true;
}

void json_open_object(JsonWriter *writer, const char *key) {
    open_bracket(writer, key, '{');
}

void json_open_row(JsonWriter *writer, const char *key) {
    open_bracket(writer, key, '{');
    if (!writer->row_depth)
        writer->row_depth = writer->depth;
}

void json_close_object(JsonWriter *writer) {
    close_bracket(writer, '}');
}

void json_open_list(JsonWriter *writer, const char *key) {
    open_bracket(writer, key, '[');
}

void json_close_list(JsonWriter *writer) {
    close_bracket(writer, ']');
}

void json_write_string(JsonWriter *writer, const char *key, const char *value) {
    json_write_text(writer, key, value ? str_of(value) : (Str){0});
}

void json_write_document(JsonWriter *writer, const char *key, Str document) {
    start_item(writer, key);
    document = str_trim(document);
    fwrite_unlocked(document.data, 1, document.size, writer->stream);
}

void json_write_text(JsonWriter *writer, const char *key, Str value) {
    start_item(writer, key);
    if (value.data)
        write_quoted(writer->stream, value);
    else
        fputs_unlocked("null", writer->stream);
}

void json_write_number(JsonWriter *writer, const char *key, double value) {
    start_item(writer, key);
    if (!isfinite(value))
        fputs_unlocked("null", writer->stream);
    else if (value == floor(value) && fabs(value) < 1e15)
        fprintf(writer->stream, "%lld", (long long)value);
    else
        fprintf(writer->stream, "%.10g", value);
}

void json_write_bool(JsonWriter *writer, const char *key, bool value) {
    start_item(writer, key);
    fputs_unlocked(value ? "true" : "false", writer->stream);
}
