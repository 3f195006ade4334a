#include "base/escape.h"

#include "base/utf8.h"

static void print_code(FILE *stream, uint32_t code_point) {
    if (code_point == '\n')
        fputs("\\n", stream);
    else if (code_point == '\t')
        fputs("\\t", stream);
    else
        fprintf(stream, code_point > 0xFF ? "\\u%04x" : "\\x%02x", code_point);
}

/* GitHub's runner obeys "##[" anywhere in a line of the log, Azure's "##vso[" and TeamCity's "##teamcity[".
 */
bool starts_log_command(const char *text, const char *at) {
    if (*at != '[')
        return false;
    Str before = {text, (size_t)(at - text)};
    return str_ends(before, "##") || str_ends_caseless(before, "##vso") || str_ends(before, "##teamcity");
}

void print_escaped(FILE *stream, const char *text) {
    const char *plain = text;
    for (Str rest = str_of(text); rest.size;) {
        uint32_t code_point = 0;
        size_t size = utf8_decode(rest, &code_point);
        if (size == 0 || is_control_code(code_point) || starts_log_command(text, rest.data)) {
            fwrite(plain, 1, (size_t)(rest.data - plain), stream);
            print_code(stream, code_point);
            size += size == 0;
            plain = rest.data + size;
        }
        rest = str_from(rest, size);
    }
    fputs(plain, stream);
}
