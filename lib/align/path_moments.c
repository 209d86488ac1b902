#include "align/path_moments.h"

#include "linalg/columns.h"

enum {
    BATCH_FRAMES = 128
};

/* A variance below this share of the mean square is rounding left by the subtraction. */
static const double CANCELLED_SHARE = 1e-12;

static infocap_status centred(infocap_context *context, ic_arena *arena, ic_matrix take,
                              ic_matrix *out) {
    double *values = IC_TRY_RAW(context, arena, double, (take.rows * take.columns));
    double *means = IC_TRY_RAW(context, arena, double, (2 * take.columns));
    const double scale = ic_unit_scale(ic_largest_magnitude(take));
    IC_TRY(ic_column_moments(context, take, scale, means, means + take.columns));
    IC_FOR (context, t, take.rows, take.columns)
        for (int64_t c = 0; c < take.columns; c++)
            values[t * take.columns + c] = ic_row(take, t)[c] * scale - means[c];
    *out = ic_rows(values, take.rows, take.columns);
    return INFOCAP_OK;
}

infocap_status ic_path_moments_new(infocap_context *context, ic_arena *arena, ic_matrix x,
                                   ic_matrix y, ic_path_moments *moments) {
    IC_TRY(centred(context, arena, x, &moments->x));
    IC_TRY(centred(context, arena, y, &moments->y));
    const int64_t size = x.columns + y.columns;
    moments->mean = IC_TRY_RAW(context, arena, double, ((size + 1) * size));
    moments->sums = IC_TRY_ARRAY(context, arena, double, ((size + 1) * size));
    moments->of_x = IC_TRY_ARRAY(context, arena, ic_partners, x.rows + y.rows);
    moments->covariance = moments->mean + size;
    moments->products = moments->sums + size;
    moments->of_y = moments->of_x + x.rows;
    return INFOCAP_OK;
}

/* Outer products that wait to be added to one block of the products. */
typedef struct {
    double *block;
    int64_t stride;
    bool on_diagonal;
    int64_t left_width, right_width, count;
    double *left, *right;
} batch;

static infocap_status add_batch(infocap_context *context, batch *b) {
    const int64_t count = b->count;
    b->count = 0;
    return ic_add_product(context, ic_transposed(ic_rows(b->left, count, b->left_width)),
                          ic_rows(b->right, count, b->right_width), b->on_diagonal, b->block,
                          b->stride);
}

/* Gives room for the right factor, which the caller writes. */
static infocap_status join_batch(infocap_context *context, batch *b, const double *left,
                                 double **right) {
    if (b->count == BATCH_FRAMES)
        IC_TRY(add_batch(context, b));
    memcpy(b->left + b->count * b->left_width, left, (size_t)b->left_width * sizeof *left);
    *right = b->right + b->count++ * b->right_width;
    return INFOCAP_OK;
}

/* A frame counts in its take's own moments once for each partner. */
static infocap_status move_own(infocap_context *context, ic_matrix take, const ic_partners *before,
                               const ic_partners *now, double *sums, batch b) {
    IC_FOR (context, t, take.rows, take.columns) {
        const double gained = (double)(now[t].count - before[t].count);
        if (gained == 0)
            continue;
        double *weighted = NULL;
        IC_TRY(join_batch(context, &b, ic_row(take, t), &weighted));
        const double *frame = ic_row(take, t);
        for (int64_t c = 0; c < take.columns; c++)
            sums[c] += weighted[c] = gained * frame[c];
    }
    return add_batch(context, &b);
}

static void add_partners(ic_matrix y, ic_partners partners, ic_partners except, double sign,
                         double *sum) {
    for (int64_t t = partners.first; t < partners.first + partners.count; t++)
        if (t < except.first || t >= except.first + except.count)
            ic_add_scaled(sum, sign, ic_row(y, t), y.columns);
}

static infocap_status move_cross(infocap_context *context, const ic_path_moments *moments,
                                 const ic_partners *now, batch b) {
    IC_FOR (context, t, moments->x.rows, moments->x.columns) {
        const ic_partners before = moments->of_x[t];
        if (now[t].first == before.first && now[t].count == before.count)
            continue;
        double *change = NULL;
        IC_TRY(join_batch(context, &b, ic_row(moments->x, t), &change));
        memset(change, 0, (size_t)moments->y.columns * sizeof *change);
        add_partners(moments->y, now[t], before, 1, change);
        add_partners(moments->y, before, now[t], -1, change);
    }
    return add_batch(context, &b);
}

static infocap_status finish(infocap_context *context, ic_path_moments *moments, int64_t steps) {
    const int64_t size = moments->x.columns + moments->y.columns;
    const double share = 1 / (double)steps;
    double *mean = moments->mean;
    double *covariance = moments->covariance;
    for (int64_t r = 0; r < size; r++)
        mean[r] = moments->sums[r] * share;
    IC_FOR (context, r, size, size)
        for (int64_t c = r; c < size; c++)
            covariance[r * size + c] = moments->products[r * size + c] * share - mean[r] * mean[c];
    IC_FOR (context, r, size, size)
        if (covariance[r * size + r] <= CANCELLED_SHARE * mean[r] * mean[r])
            for (int64_t c = 0; c < size; c++)
                covariance[r * size + c] = covariance[c * size + r] = 0;
    return INFOCAP_OK;
}

infocap_status ic_path_moments_move(infocap_context *context, ic_path_moments *moments,
                                    ic_path path) {
    const ic_matrix x = moments->x;
    const ic_matrix y = moments->y;
    const int64_t p = x.columns;
    const int64_t q = y.columns;
    const int64_t size = p + q;
    IC_SCRATCH(context, scratch);
    ic_partners *of_x = IC_TRY_ARRAY(context, scratch, ic_partners, x.rows + y.rows);
    double *left = IC_TRY_RAW(context, scratch, double, (2 * ic_max(p, q) * BATCH_FRAMES));
    ic_partners *of_y = of_x + x.rows;
    double *right = left + BATCH_FRAMES * ic_max(p, q);
    IC_FOR (context, i, path.count, 1) {
        const ic_step step = path.steps[i];
        if (of_x[step.x].count++ == 0)
            of_x[step.x].first = step.y;
        if (of_y[step.y].count++ == 0)
            of_y[step.y].first = step.x;
    }
    double *products = moments->products;
    IC_TRY(move_own(context, x, moments->of_x, of_x, moments->sums,
                    (batch){products, size, true, p, p, 0, left, right}));
    IC_TRY(move_own(context, y, moments->of_y, of_y, moments->sums + p,
                    (batch){products + p * size + p, size, true, q, q, 0, left, right}));
    IC_TRY(move_cross(context, moments, of_x,
                      (batch){products + p, size, false, p, q, 0, left, right}));
    IC_TRY(ic_copy_bytes(context, moments->of_x, of_x, (size_t)(x.rows + y.rows) * sizeof *of_x));
    return finish(context, moments, path.count);
}
