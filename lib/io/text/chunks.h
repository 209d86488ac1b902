/* Cuts the rest of a table into chunks of whole rows, which threads can read side by side. */
#ifndef IC_CHUNKS_H
#define IC_CHUNKS_H

#include "io/text/table.h"

/* Its place is given as though every line that is not empty were a row. */
typedef struct {
    ic_lines lines;
    int64_t first_row, most_rows;
    int64_t line_count;
    bool open_quote; /* some line has an odd number of quotes */
} ic_chunk;

typedef struct {
    ic_chunk *items;
    int64_t count, most_rows;
    bool empty_lines_count; /* as rows */
} ic_chunks;

infocap_status ic_chunks_new(const ic_table *table, ic_arena *arena, bool empty_lines_count,
                             ic_chunks *chunks);

#endif
