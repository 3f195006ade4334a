#include "report/dashboard/deflater.h"

#include <stdbool.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/memory.h"

enum { CHUNK_BYTES = 64 * 1024 };

typedef struct {
    z_stream zlib;
    FILE *packed;
} Deflater;

static void drain(Deflater *deflater, int flush) {
    Bytef chunk[CHUNK_BYTES];
    do {
        deflater->zlib.next_out = chunk;
        deflater->zlib.avail_out = sizeof chunk;
        deflate(&deflater->zlib, flush);
        fwrite(chunk, 1, sizeof chunk - deflater->zlib.avail_out, deflater->packed);
    } while (deflater->zlib.avail_out == 0);
}

static ssize_t take(void *context, const char *bytes, size_t size) {
    Deflater *deflater = context;
    deflater->zlib.next_in = (Bytef *)bytes;
    deflater->zlib.avail_in = (uInt)size;
    drain(deflater, Z_NO_FLUSH);
    return (ssize_t)size;
}

static int finish(void *context) {
    Deflater *deflater = context;
    drain(deflater, Z_FINISH);
    deflateEnd(&deflater->zlib);
    bool is_whole = !ferror(deflater->packed) && fclose(deflater->packed) == 0;
    free(deflater);
    return is_whole ? 0 : EOF;
}

FILE *deflater_open(Deflated *out) {
    Deflater *deflater = memory_zeroed(1, sizeof *deflater);
    deflater->packed = open_memstream(&out->bytes, &out->size);
    FILE *stream = fopencookie(deflater, "w", (cookie_io_functions_t){.write = take, .close = finish});
    if (!stream || !deflater->packed || deflateInit(&deflater->zlib, Z_DEFAULT_COMPRESSION) != Z_OK)
        memory_exhausted();
    return stream;
}

void deflater_close(FILE *stream) {
    if (fclose(stream) != 0)
        memory_exhausted();
}
