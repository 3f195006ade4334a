#include "app/rpc/frames.h"

#include <stdlib.h>
#include <strings.h>

#include "base/array.h"

#define LENGTH_HEADER "content-length:"

enum { MESSAGE_LIMIT = MESSAGE_LIMIT_MB << 20, HEADER_LIMIT = 4096, MOST_DIGITS = 18 };

Str frames_unread(const Frames *frames) {
    return (Str){frames->data ? frames->data + frames->start : "", frames->end - frames->start};
}

void frames_feed(Frames *frames, Str bytes) {
    size_t skipped = min_size(frames->to_skip, bytes.size);
    frames->to_skip -= skipped;
    bytes = str_from(bytes, skipped);
    if (!bytes.size)
        return;
    if (frames->end + bytes.size > frames->capacity) {
        Str unread = frames_unread(frames);
        frames->capacity = 2 * (unread.size + bytes.size);
        char *data = memcpy(memory_alloc(frames->capacity), unread.data, unread.size);
        free(frames->data);
        frames->data = data;
        frames->start = 0;
        frames->end = unread.size;
    }
    memcpy(frames->data + frames->end, bytes.data, bytes.size);
    frames->end += bytes.size;
}

static FrameStatus next_line(Str *out, Frames *frames) {
    for (;;) {
        Str unread = frames_unread(frames);
        size_t size = frames->searched + str_find(str_from(unread, frames->searched), "\n");
        bool is_whole = size < unread.size, was_lost = frames->is_lost;
        if (!is_whole && !was_lost && size <= MESSAGE_LIMIT) {
            frames->searched = size;
            return FRAME_INCOMPLETE;
        }
        frames->start += size + is_whole;
        frames->searched = 0;
        frames->is_lost = !is_whole;
        *out = str_trim(str_slice(unread, 0, size));
        if (!was_lost && out->size)
            return size > MESSAGE_LIMIT ? FRAME_OVERSIZED : FRAME_READ;
        if (!is_whole)
            return FRAME_INCOMPLETE;
    }
}

/* The offset of the header's name, or the size of `text`. */
static size_t find_length_header(Str text) {
    for (size_t at = 0; at + strlen(LENGTH_HEADER) <= text.size; at++)
        if (strncasecmp(text.data + at, LENGTH_HEADER, strlen(LENGTH_HEADER)) == 0)
            return at;
    return text.size;
}

/* SIZE_MAX if it has none. */
static size_t length_in(Str header) {
    size_t at = find_length_header(header), length = 0;
    Str value = str_from(header, min_size(at + strlen(LENGTH_HEADER), header.size));
    value = str_trim(str_slice(value, 0, str_find(value, "\r")));
    for (size_t i = 0; i < value.size; i++) {
        if (!is_digit(value.data[i]) || i == MOST_DIGITS)
            return SIZE_MAX;
        length = length * 10 + (size_t)(value.data[i] - '0');
    }
    return value.size ? length : SIZE_MAX;
}

/* Keeps what may be the start of the header's name. */
static bool finds_way_back(Frames *frames) {
    Str unread = frames_unread(frames);
    size_t at = find_length_header(unread);
    frames->is_lost = at == unread.size;
    frames->start += frames->is_lost ? unread.size - min_size(unread.size, strlen(LENGTH_HEADER)) : at;
    return !frames->is_lost;
}

static FrameStatus next_by_length(Str *out, Frames *frames) {
    if (frames->is_lost && !finds_way_back(frames))
        return FRAME_INCOMPLETE;
    Str unread = frames_unread(frames), head = str_slice(unread, 0, min_size(unread.size, HEADER_LIMIT));
    size_t header = str_find(head, "\r\n\r\n"), body = header + strlen("\r\n\r\n");
    if (header == unread.size && header < HEADER_LIMIT)
        return FRAME_INCOMPLETE;
    size_t length = header < head.size ? length_in(str_slice(head, 0, header)) : SIZE_MAX;
    if (length == SIZE_MAX) {
        frames->start++;
        frames->is_lost = true;
        return FRAME_MALFORMED;
    }
    size_t present = min_size(length, unread.size - body);
    if (present < length && length <= MESSAGE_LIMIT)
        return FRAME_INCOMPLETE;
    *out = (Str){unread.data + body, present};
    frames->start += body + present;
    frames->to_skip = length - present;
    return length > MESSAGE_LIMIT ? FRAME_OVERSIZED : FRAME_READ;
}

FrameStatus frames_next(Str *out, Frames *frames) {
    return frames->framing == FRAMED_BY_LINE ? next_line(out, frames) : next_by_length(out, frames);
}

void frames_free(Frames *frames) {
    free(frames->data);
    *frames = (Frames){frames->framing};
}
