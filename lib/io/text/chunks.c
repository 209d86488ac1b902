#include "io/text/chunks.h"

#include "core/parallel.h"

enum {
    CHUNK_BYTES = 1 << 18,
    POLL_LINES = 256
};

static bool has_odd_quotes(ic_span line) {
    unsigned char count = 0;
    for (const char *at = line.start; at < line.end; at++)
        count += *at == '"';
    return count % 2;
}

static infocap_status count_lines(infocap_context *context, int64_t index, void *shared) {
    const ic_chunks *chunks = shared;
    ic_chunk *part = &chunks->items[index];
    ic_lines lines = {part->lines.next, part->lines.end, 0};
    const bool quotes = memchr(lines.next, '"', (size_t)(lines.end - lines.next));
    int64_t filled = 0;
    for (ic_span line; ic_next_line(&lines, &line);) {
        filled += line.start < line.end;
        if (quotes && has_odd_quotes(line))
            part->open_quote = true;
        if (lines.number % POLL_LINES == 0)
            IC_TRY(ic_poll(context));
    }
    part->line_count = lines.number;
    part->most_rows = chunks->empty_lines_count ? lines.number : filled;
    return INFOCAP_OK;
}

static infocap_status cut_chunks(const ic_table *table, ic_arena *arena, ic_chunks *chunks) {
    const ic_lines all = table->lines;
    const int64_t size = all.end - all.next;
    chunks->items = IC_TRY_ARRAY(table->context, arena, ic_chunk, size / CHUNK_BYTES + 1);
    for (const char *at = all.next; at < all.end;) {
        const char *cut = NULL;
        if (all.end - at > CHUNK_BYTES)
            cut = memchr(at + CHUNK_BYTES, '\n', (size_t)(all.end - at - CHUNK_BYTES));
        cut = cut ? cut + 1 : all.end;
        chunks->items[chunks->count++].lines = (ic_lines){at, cut, 0};
        at = cut;
    }
    return INFOCAP_OK;
}

/* A quoted cell may hold a line break, so no cut after an open quote can be trusted. */
static void merge_after_open_quote(ic_chunks *chunks) {
    ic_chunk *open = chunks->items;
    const ic_chunk *end = chunks->items + chunks->count;
    while (open < end && !open->open_quote)
        open++;
    for (const ic_chunk *part = open + 1; part < end; part++) {
        open->lines.end = part->lines.end;
        open->most_rows += part->most_rows;
        chunks->count--;
    }
}

infocap_status ic_chunks_new(const ic_table *table, ic_arena *arena, bool empty_lines_count,
                             ic_chunks *chunks) {
    *chunks = (ic_chunks){.empty_lines_count = empty_lines_count};
    infocap_context *context = table->context;
    IC_STAGE(context, 0, 0.1);
    IC_TRY(cut_chunks(table, arena, chunks));
    IC_TRY(ic_parallel_for(context, chunks->count, count_lines, chunks));
    merge_after_open_quote(chunks);
    int64_t line = table->lines.number;
    for (ic_chunk *part = chunks->items; part < chunks->items + chunks->count; part++) {
        part->lines.number = line;
        part->first_row = chunks->most_rows;
        line += part->line_count;
        chunks->most_rows += part->most_rows;
    }
    return INFOCAP_OK;
}
