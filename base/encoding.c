#include "base/encoding.h"

#include "base/memory.h"
#include "base/utf8.h"

enum { SAMPLE_SIZE = 8000, END_OF_FILE_MARK = 0x1A, ESCAPE = 0x1B };

typedef struct {
    size_t unit; /* bytes in a code unit */
    bool big_endian;
    size_t mark; /* bytes of byte order mark */
} Encoding;

typedef struct {
    size_t units, ascii, controls, newlines;
    size_t mirrored; /* would be ASCII in the other byte order */
} UnitCounts;

static UnitCounts count_units(Str sample, bool big_endian) {
    UnitCounts counts = {.units = sample.size / 2};
    for (size_t i = 0; i < counts.units; i++) {
        char high = sample.data[2 * i + !big_endian], low = sample.data[2 * i + big_endian];
        if (high != 0) {
            counts.mirrored += low == 0;
            continue;
        }
        counts.ascii++;
        counts.controls += (unsigned char)low < ' ' && !is_space(low);
        counts.newlines += low == '\n' || low == '\r';
    }
    return counts;
}

/* Source code in any script has lines, some ASCII, and next to no other control characters. */
static bool reads_as_utf16(Str sample, bool big_endian) {
    UnitCounts counts = count_units(sample, big_endian);
    if (counts.controls * 25 > counts.ascii || counts.mirrored >= counts.ascii)
        return false;
    /* A stray NUL or two beside a line break must not make 8-bit text pass. */
    return counts.ascii * 2 > counts.units ||
           (counts.newlines > 0 && counts.ascii > 2 && counts.ascii * 100 > counts.units);
}

static Encoding guess_unmarked(Str bytes) {
    Str sample = str_slice(bytes, 0, min_size(bytes.size, SAMPLE_SIZE));
    if (reads_as_utf16(sample, false))
        return (Encoding){2, false, 0};
    return reads_as_utf16(sample, true) ? (Encoding){2, true, 0} : (Encoding){1, false, 0};
}

static bool sample_has_zero(Str bytes) {
    return bytes.size && memchr(bytes.data, 0, min_size(bytes.size, SAMPLE_SIZE));
}

static Encoding detect(Str bytes) {
    static const struct {
        const char *mark;
        Encoding encoding;
    } marks[] = {
        {"\xEF\xBB\xBF", {1, false, 3}}, {"\xFF\xFE\0\0", {4, false, 4}}, {"\0\0\xFE\xFF", {4, true, 4}},
        {"\xFF\xFE", {2, false, 2}},     {"\xFE\xFF", {2, true, 2}},
    };
    for (size_t i = 0; i < COUNT(marks); i++) {
        size_t size = marks[i].encoding.mark;
        if (bytes.size >= size && memcmp(bytes.data, marks[i].mark, size) == 0)
            return marks[i].encoding;
    }
    return sample_has_zero(bytes) ? guess_unmarked(bytes) : (Encoding){1, false, 0};
}

static uint32_t unit_at(Str bytes, size_t at, Encoding encoding) {
    uint32_t unit = 0;
    if (at + encoding.unit > bytes.size)
        return 0;
    for (size_t i = 0; i < encoding.unit; i++)
        unit = unit << 8 | (unsigned char)bytes.data[at + (encoding.big_endian ? i : encoding.unit - 1 - i)];
    return unit;
}

static uint32_t next_code_point(Str bytes, size_t *at, Encoding encoding) {
    uint32_t code_point = 0;
    if (encoding.unit == 1) {
        *at += max_size(utf8_decode(str_from(bytes, *at), &code_point), 1);
        return code_point;
    }
    code_point = unit_at(bytes, *at, encoding);
    *at += encoding.unit;
    if (encoding.unit == 2 && utf16_join(&code_point, code_point, unit_at(bytes, *at, encoding)))
        *at += 2;
    return code_point;
}

static bool starts_with_ascii_word(Str bytes) {
    uint64_t word = UINT64_MAX;
    if (bytes.size >= sizeof word)
        memcpy(&word, bytes.data, sizeof word);
    return (word & 0x8080808080808080U) == 0;
}

static bool is_clean(Str bytes) {
    if (bytes.size == 0)
        return true;
    if (bytes.data[bytes.size - 1] != '\n' || memchr(bytes.data, '\r', bytes.size) ||
        memchr(bytes.data, 0, bytes.size))
        return false;
    uint32_t code_point = 0;
    for (size_t at = 0, size = 0; at < bytes.size; at += size) {
        Str rest = str_from(bytes, at);
        size = starts_with_ascii_word(rest) ? sizeof(uint64_t) : utf8_decode(rest, &code_point);
        if (size == 0)
            return false;
    }
    return true;
}

static void transcode(Buffer *text, Str bytes, Encoding encoding) {
    uint32_t previous = 0;
    for (size_t at = 0; at < bytes.size;) {
        uint32_t code_point = next_code_point(bytes, &at, encoding);
        bool is_dropped =
            (code_point == '\n' && previous == '\r') || (code_point == END_OF_FILE_MARK && at >= bytes.size);
        previous = code_point;
        if (code_point == '\r')
            buffer_add_byte(text, '\n');
        else if (!is_dropped)
            utf8_append(text, code_point ? code_point : ' ');
    }
}

Str text_decode(Str bytes, Arena *arena) {
    Encoding encoding = detect(bytes);
    bytes = str_from(bytes, encoding.mark);
    if (encoding.unit == 1 && is_clean(bytes))
        return bytes;
    Buffer text = {.arena = arena};
    buffer_reserve(&text, bytes.size / encoding.unit + 1);
    transcode(&text, bytes, encoding);
    if (text.size && text.data[text.size - 1] != '\n')
        buffer_add_byte(&text, '\n');
    return buffer_str(&text);
}

bool text_is_binary(Str bytes) {
    if (!sample_has_zero(bytes))
        return false;
    Encoding encoding = detect(bytes);
    size_t size = min_size(bytes.size, SAMPLE_SIZE), zeros = 0, controls = 0;
    for (size_t at = encoding.mark; at < size; at += encoding.unit) {
        uint32_t unit = unit_at(bytes, at, encoding);
        zeros += unit == 0;
        controls += unit < ' ' && unit != ESCAPE && !is_space((char)unit);
    }
    /* One stray NUL in a string must not hide a source file from review. */
    return zeros > 0 && controls > 1 && controls * 25 > size / encoding.unit;
}
