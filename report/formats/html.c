/* The dashboard page: the template that page/ builds, with the data in blocks of deflated JSON in Base64.
 * That alphabet cannot end an element, whatever the data holds, and the page unpacks only what it shows. */
#include <stdlib.h>

#include "base/parallel.h"
#include "report/dashboard/dashboard_json.h"
#include "report/dashboard/deflater.h"
#include "report/json_parts.h"
#include "report/report.h"

extern const char *const embedded_page_html;

static const char data_mark[] = "<!-- data -->";

/* Larger blocks hardly pack better, and take longer to open. */
enum { BLOCK_BYTES = 512 * 1024 };

typedef struct {
    IndexList files; /* none for the first block, which holds the report */
    Deflated packed;
} Block;

typedef struct {
    const Dashboard *dashboard;
    Array(Block) blocks;
} Page;

static void plan_blocks(Page *page, Arena *arena) {
    const Dashboard *dashboard = page->dashboard;
    size_t bytes = BLOCK_BYTES;
    array_push(arena, page->blocks, (Block){0});
    for (uint32_t i = 0; dashboard->sources && i < dashboard->review.files.count; i++) {
        if (!dashboard_shows(&dashboard->review.files.items[i]))
            continue;
        if (bytes >= BLOCK_BYTES) {
            array_push(arena, page->blocks, (Block){0});
            bytes = 0;
        }
        array_push(arena, array_last(page->blocks).files, i);
        bytes += dashboard->sources[i].text.size;
    }
}

static void write_report_block(JsonWriter *json, const Page *page) {
    json_open_document(json);
    json_write_dashboard(json, page->dashboard);
    json_open_list(json, "blocks"); /* for each of `files`, the one with its source */
    for (size_t i = 0; i < page->blocks.count; i++)
        for (size_t j = 0; j < page->blocks.items[i].files.count; j++)
            json_write_number(json, NULL, (double)i);
    json_close_list(json);
    json_close_object(json);
}

static void write_source_block(JsonWriter *json, const Page *page, IndexList files) {
    json_open_list(json, NULL);
    for (size_t i = 0; i < files.count; i++)
        json_write_source(json, page->dashboard, files.items[i]);
    json_close_list(json);
}

static void pack_block(void *context, size_t worker, size_t index) {
    const Page *page = context;
    Block *block = &page->blocks.items[index];
    JsonWriter json = {.stream = deflater_open(&block->packed)};
    (void)worker;
    if (index == 0)
        write_report_block(&json, page);
    else
        write_source_block(&json, page, block->files);
    deflater_close(json.stream);
}

static void write_base64(FILE *stream, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = min_size(size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            fputc_unlocked(i <= count ? digits[group >> (18 - 6 * i) & 63] : '=', stream);
    }
}

static void write_page(FILE *stream, const Review *review, const ReportOptions *options) {
    Arena arena = {0};
    Page page = {options->dashboard};
    Str template = str_of(embedded_page_html);
    size_t split = str_find(template, data_mark);
    (void)review; /* the dashboard has its own copy */
    plan_blocks(&page, &arena);
    parallel_for(page.blocks.count, options->jobs, pack_block, &page);
    fwrite(template.data, 1, split, stream);
    for (size_t i = 0; i < page.blocks.count; i++) {
        fprintf(stream, "<script type=\"application/octet-stream\" id=\"block-%zu\">", i);
        Deflated packed = page.blocks.items[i].packed;
        write_base64(stream, (const unsigned char *)packed.bytes, packed.size);
        fputs("</script>\n", stream);
        free(packed.bytes);
    }
    fputs(template.data + split + strlen(data_mark), stream);
    arena_free(&arena);
}

const ReportFormat report_html = {"html", write_page};
