#include "align/path_moments.h"

#include "linalg/columns.h"

enum {
    BATCH_FRAMES = 64
};

/* A variance below this share of the mean square is rounding left by the subtraction. */
static const double CANCELLED_SHARE = 1e-12;

static infocap_status centre(infocap_context *context, ic_arena *arena, ic_matrix take,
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
                                   ic_matrix y, bool centred, ic_path_moments *moments) {
    *moments = (ic_path_moments){.x = x, .y = y};
    if (!centred) {
        IC_TRY(centre(context, arena, x, &moments->x));
        IC_TRY(centre(context, arena, y, &moments->y));
    }
    const int64_t size = x.columns + y.columns;
    moments->mean = IC_TRY_RAW(context, arena, double, ((size + 1) * size));
    moments->sums = IC_TRY_ARRAY(context, arena, double, ((size + 1) * size));
    moments->of_x = IC_TRY_ARRAY(context, arena, ic_partners, x.rows + y.rows);
    moments->covariance = moments->mean + size;
    moments->products = moments->sums + size;
    moments->of_y = moments->of_x + x.rows;
    return INFOCAP_OK;
}

/* Where a block of the products lies, and room for two batches of frames that will change it. */
typedef struct {
    double *values;
    int64_t stride;
    double *batches[2];
} block;

/* A frame counts in its take's own moments once for each partner. One batch has the frames that
 * gain partners, and the other those that lose them. */
static infocap_status move_own(infocap_context *context, ic_matrix take, const ic_partners *before,
                               const ic_partners *now, double *restrict sums, block own) {
    const int64_t width = take.columns;
    for (int64_t t = 0; t < take.rows;) {
        int64_t counts[2] = {0};
        for (; t < take.rows && ic_max(counts[0], counts[1]) < BATCH_FRAMES; t++) {
            if (now[t].count == before[t].count)
                continue;
            const double gained = (double)(now[t].count - before[t].count);
            const double root = sqrt(fabs(gained));
            const double *restrict frame = ic_row(take, t);
            double *restrict weighted = own.batches[gained < 0] + counts[gained < 0]++ * width;
            for (int64_t c = 0; c < width; c++) {
                sums[c] += gained * frame[c];
                weighted[c] = root * frame[c];
            }
        }
        for (int lose = 0; lose < 2; lose++)
            IC_TRY(ic_add_gram(context, lose ? -1 : 1,
                               ic_rows(own.batches[lose], counts[lose], width), own.values,
                               own.stride));
    }
    return INFOCAP_OK;
}

static void add_partners(ic_matrix y, ic_partners partners, ic_partners except, double sign,
                         double *restrict sum) {
    for (int64_t t = partners.first; t < partners.first + partners.count; t++)
        if (t < except.first || t >= except.first + except.count)
            ic_add_scaled(sum, sign, ic_row(y, t), y.columns);
}

/* One batch has frames of x, and the other the change in the sum of each one's partners. */
static infocap_status move_cross(infocap_context *context, const ic_path_moments *moments,
                                 const ic_partners *now, block cross) {
    const ic_matrix x = moments->x;
    const ic_matrix y = moments->y;
    for (int64_t t = 0; t < x.rows;) {
        int64_t count = 0;
        memset(cross.batches[1], 0, (size_t)(BATCH_FRAMES * y.columns) * sizeof(double));
        for (; t < x.rows && count < BATCH_FRAMES; t++) {
            const ic_partners before = moments->of_x[t];
            if (now[t].first == before.first && now[t].count == before.count)
                continue;
            memcpy(cross.batches[0] + count * x.columns, ic_row(x, t),
                   (size_t)x.columns * sizeof(double));
            double *change = cross.batches[1] + count++ * y.columns;
            add_partners(y, now[t], before, 1, change);
            add_partners(y, before, now[t], -1, change);
        }
        IC_TRY(ic_add_product(context, ic_transposed(ic_rows(cross.batches[0], count, x.columns)),
                              ic_rows(cross.batches[1], count, y.columns), cross.values,
                              cross.stride));
    }
    return INFOCAP_OK;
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
                    (block){products, size, {left, right}}));
    IC_TRY(move_own(context, y, moments->of_y, of_y, moments->sums + p,
                    (block){products + p * size + p, size, {left, right}}));
    IC_TRY(move_cross(context, moments, of_x, (block){products + p, size, {left, right}}));
    IC_TRY(ic_copy_bytes(context, moments->of_x, of_x, (size_t)(x.rows + y.rows) * sizeof *of_x));
    return finish(context, moments, path.count);
}
