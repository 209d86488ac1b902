#include "align/trail.h"

enum {
    BLOCK_ROWS = 32,
    MARGIN = 2
};

/* How a cell was reached. */
enum {
    START,
    DIAGONAL,
    WIDE,
    TALL
};

static const double BARRED = -1e30;

typedef struct {
    const ic_trail_rules *rules;
    int64_t rows, columns;
    double *score, *above, *two_above; /* each has MARGIN barred cells before it */
    double *likeness_above;
    uint8_t *moves;
    int64_t end_row, end_column;
    double best;
} sweep;

static void score_row(const sweep *s, const double *restrict likeness, int64_t width, double fresh,
                      uint8_t *restrict moves) {
    const double detour = s->rules->penalty;
    const double *restrict above = s->above;
    const double *restrict two_above = s->two_above;
    const double *restrict likeness_above = s->likeness_above;
    double *restrict score = s->score;
    for (int64_t j = 1; j < width; j++) {
        const double diagonal = above[j - 1];
        const double wide = above[j - 2] + likeness[j - 1] / 2 - detour;
        const double tall = two_above[j - 1] + likeness_above[j] / 2 - detour;
        const double straight = diagonal > fresh ? diagonal : fresh;
        const double bent = tall > wide ? tall : wide;
        const int is_bent = bent > straight;
        score[j] = (bent > straight ? bent : straight) + likeness[j];
        moves[j] = (uint8_t)(is_bent * (WIDE + (tall > wide)) + (1 - is_bent) * (diagonal > fresh));
    }
    score[0] = likeness[0];
    moves[0] = START;
}

static void offer_ends(sweep *s, int64_t row, int64_t from, int64_t to) {
    for (int64_t j = from; j < to; j++)
        if (s->score[j] > s->best) {
            s->best = s->score[j];
            s->end_row = row;
            s->end_column = j;
        }
}

static void advance(sweep *s, int64_t row, const double *likeness) {
    const ic_trail_rules *rules = s->rules;
    const int64_t width =
        rules->earlier ? ic_max(0, ic_min(row - rules->least + 1, s->columns)) : s->columns;
    score_row(s, likeness, width, row == 0 ? 0 : BARRED, s->moves + row * s->columns);
    for (int64_t j = width; j < s->columns; j++)
        s->score[j] = BARRED;
    if (row == s->rows - 1)
        offer_ends(s, row, rules->least - 1, width);
    else if (row >= rules->least - 1 && !rules->earlier)
        offer_ends(s, row, width - 1, width);
    for (int64_t j = 0; j < s->columns; j++)
        s->likeness_above[j] = j < width ? likeness[j] : BARRED;
    double *oldest = s->two_above;
    s->two_above = s->above;
    s->above = s->score;
    s->score = oldest;
}

static void trace(const sweep *s, ic_trail *trail) {
    double *pair = trail->pairs + 2 * s->rows;
    int64_t row = s->end_row;
    int64_t column = s->end_column;
    for (int move = DIAGONAL; move != START; trail->steps++) {
        *--pair = (double)column;
        *--pair = (double)row;
        move = s->moves[row * s->columns + column];
        row -= 1 + (move == TALL);
        column -= 1 + (move == WIDE);
    }
    trail->pairs = pair;
    trail->score = s->best;
}

infocap_status ic_best_trail(infocap_context *context, ic_arena *arena, ic_matrix a, ic_matrix b,
                             const ic_trail_rules *rules, ic_trail *trail) {
    IC_SCRATCH(context, scratch);
    const int64_t line = b.rows + MARGIN;
    double *lines = IC_TRY_RAW(context, scratch, double, 4 * line);
    double *likeness = IC_TRY_RAW(context, scratch, double, BLOCK_ROWS *b.rows);
    double *columns = IC_TRY_RAW(context, scratch, double, b.rows *b.columns);
    uint8_t *moves = IC_TRY_RAW(context, scratch, uint8_t, a.rows * b.rows);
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
               lines,
               lines + line,
               lines + 2 * line,
               lines + 3 * line,
               moves,
               .end_row = -1,
               .best = BARRED / 4};
    for (int64_t first = 0; first < a.rows; first += BLOCK_ROWS) {
        const ic_matrix block = ic_some_rows(a, first, BLOCK_ROWS);
        IC_TRY(ic_multiply(context, block, ic_rows(columns, b.columns, b.rows), likeness));
        for (int64_t row = 0; row < block.rows; row++)
            advance(&s, first + row, likeness + row * b.rows);
    }
    if (s.end_row >= 0)
        trace(&s, trail);
    return INFOCAP_OK;
}
