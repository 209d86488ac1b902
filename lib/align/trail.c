#include "align/trail.h"

#include "align/kernels/trail_row.h"

enum {
    BLOCK_ROWS = 32,
    MARGIN = 2
};

static const double BARRED = -1e30;

typedef struct {
    const ic_trail_rules *rules;
    int64_t rows, columns;
    ic_trail_rows last; /* each has MARGIN barred cells before it */
    uint8_t *moves;
    int64_t end_row, end_column;
    double best;
} sweep;

static void offer_ends(sweep *s, int64_t row, int64_t from, int64_t to) {
    for (int64_t j = from; j < to; j++)
        if (s->last.score[j] > s->best) {
            s->best = s->last.score[j];
            s->end_row = row;
            s->end_column = j;
        }
}

static void advance(const infocap_context *context, sweep *s, int64_t row, const double *likeness) {
    const ic_trail_rules *rules = s->rules;
    const int64_t width =
        rules->earlier ? ic_max(0, ic_min(row - rules->least + 1, s->columns)) : s->columns;
    uint8_t *moves = s->moves + row * s->columns;
    IC_KERNEL(context, ic_score_trail_row)
    (&s->last, likeness, width, rules->penalty, row == 0 ? 0 : BARRED, moves);
    s->last.score[0] = likeness[0];
    moves[0] = IC_TRAIL_START;
    /* Rows only widen, so the cells further on are still barred. */
    for (int64_t j = width; j < width + IC_TRAIL_PADDING; j++)
        s->last.score[j] = BARRED;
    if (row == s->rows - 1)
        offer_ends(s, row, rules->least - 1, width);
    else if (row >= rules->least - 1 && !rules->earlier)
        offer_ends(s, row, width - 1, width);
    memcpy(s->last.likeness_above, likeness, (size_t)width * sizeof *likeness);
    double *oldest = s->last.two_above;
    s->last.two_above = s->last.above;
    s->last.above = s->last.score;
    s->last.score = oldest;
}

static void trace(const sweep *s, ic_trail *trail) {
    double *pair = trail->pairs + 2 * s->rows;
    int64_t row = s->end_row;
    int64_t column = s->end_column;
    for (int move = IC_TRAIL_DIAGONAL; move != IC_TRAIL_START; trail->steps++) {
        *--pair = (double)column;
        *--pair = (double)row;
        move = s->moves[row * s->columns + column];
        row -= 1 + (move == IC_TRAIL_TALL);
        column -= 1 + (move == IC_TRAIL_WIDE);
    }
    trail->pairs = pair;
    trail->score = s->best;
}

infocap_status ic_best_trail(infocap_context *context, ic_arena *arena, ic_matrix a, ic_matrix b,
                             const ic_trail_rules *rules, ic_trail *trail) {
    IC_SCRATCH(context, scratch);
    const int64_t line = MARGIN + b.rows + IC_TRAIL_PADDING;
    double *lines = IC_TRY_RAW(context, scratch, double, 4 * line);
    double *likeness = IC_TRY_ARRAY(context, scratch, double, BLOCK_ROWS *line);
    double *columns = IC_TRY_RAW(context, scratch, double, b.rows *b.columns);
    uint8_t *moves = IC_TRY_RAW(context, scratch, uint8_t, a.rows * b.rows + IC_TRAIL_PADDING);
    *trail = (ic_trail){.pairs = IC_TRY_RAW(context, arena, double, 2 * a.rows)};
    for (int64_t i = 0; i < 4 * line; i++)
        lines[i] = BARRED;
    for (int64_t j = 0; j < b.rows; j++)
        for (int64_t f = 0; f < b.columns; f++)
            columns[f * b.rows + j] = b.values[j * b.row_stride + f * b.column_stride];
    lines += MARGIN;
    sweep s = {rules,
               a.rows,
               b.rows,
               {lines, lines + line, lines + 2 * line, lines + 3 * line},
               moves,
               .end_row = -1,
               .best = BARRED / 4};
    for (int64_t first = 0; first < a.rows; first += BLOCK_ROWS) {
        const ic_matrix block = ic_some_rows(a, first, BLOCK_ROWS);
        ic_matrix reached = ic_rows(columns, b.columns, b.rows);
        reached.columns = rules->earlier ? ic_min(first + BLOCK_ROWS, b.rows) : b.rows;
        IC_TRY(ic_multiply(context, block, reached, likeness));
        for (int64_t i = 0; i < block.rows * reached.columns && rules->hurdle != 0; i++)
            likeness[i] -= rules->hurdle;
        for (int64_t row = 0; row < block.rows; row++)
            advance(context, &s, first + row, likeness + row * reached.columns);
    }
    if (s.end_row >= 0)
        trace(&s, trail);
    return INFOCAP_OK;
}
