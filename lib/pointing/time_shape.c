#include "pointing/time_shape.h"

#include "stats/distribution.h"
#include "stats/sample.h"

enum {
    MOST_BINS = 100
};

static infocap_status centre(infocap_context *context, const ic_cells *cells, double dwell,
                             bool logarithm, double *centred, int64_t *count) {
    for (const ic_trial_cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        if (!cell->used || cell->hits < 2)
            continue;
        double *values = centred + *count;
        IC_FOR (context, i, cell->hits, 1) {
            const double time = cells->times[cell->first + i] - dwell;
            values[i] = logarithm ? log(time) : time;
        }
        const double mean = ic_mean(values, cell->hits);
        IC_FOR (context, i, cell->hits, 1)
            values[i] -= mean;
        *count += cell->hits;
    }
    return INFOCAP_OK;
}

static void describe(const double *sorted, ic_time_shape *shape) {
    const double count = (double)shape->count;
    double second = 0;
    double third = 0;
    double fourth = 0;
    for (int64_t i = 0; i < shape->count; i++) {
        const double square = sorted[i] * sorted[i];
        second += square;
        third += square * sorted[i];
        fourth += square * square;
    }
    shape->median = ic_sorted_quantile(sorted, shape->count, 0.5);
    shape->sd = sqrt(second / (count - 1));
    shape->skewness = sqrt(count) * third / pow(second, 1.5);
    shape->kurtosis = count * fourth / (second * second) - 3;
    const double lower = ic_sorted_quantile(sorted, shape->count, 0.25);
    const double upper = ic_sorted_quantile(sorted, shape->count, 0.75);
    shape->intercept = (lower + upper) / 2;
    shape->slope = (upper - lower) / (2 * ic_normal_quantile(0.75));
}

/* As many bins as Freedman and Diaconis's rule asks for, and no fewer than Sturges's. */
static infocap_status make_bins(infocap_context *context, ic_arena *arena, const double *sorted,
                                ic_time_shape *shape) {
    const int64_t count = shape->count;
    const double span = sorted[count - 1] - sorted[0];
    const double quartile_range =
        ic_sorted_quantile(sorted, count, 0.75) - ic_sorted_quantile(sorted, count, 0.25);
    const double wanted =
        fmax(span * cbrt((double)count) / (2 * quartile_range), log2((double)count) + 1);
    shape->bin_count = span > 0 ? (int64_t)ceil(fmin(wanted, MOST_BINS)) : 1;
    shape->bins = IC_TRY_ARRAY(context, arena, ic_bin, shape->bin_count);
    int64_t next = 0;
    for (int64_t b = 0; b < shape->bin_count; b++) {
        const bool last = b == shape->bin_count - 1;
        ic_bin *bin = &shape->bins[b];
        bin->low = b == 0 ? sorted[0] : bin[-1].high;
        bin->high = last ? sorted[count - 1]
                         : sorted[0] + span * (double)(b + 1) / (double)shape->bin_count;
        for (; next < count && (last || sorted[next] < bin->high); next++)
            bin->count++;
    }
    return INFOCAP_OK;
}

/* At the plotting positions of R's qqnorm. */
static double normal_score(int64_t rank, int64_t count) {
    const double offset = count <= 10 ? 0.375 : 0.5;
    return ic_normal_quantile(((double)rank + 1 - offset) / ((double)count + 1 - 2 * offset));
}

typedef struct {
    int64_t rank;
    double score;
} position;

/* Too many points are thinned evenly along the normal axis, which keeps the tails whole. Scores are
 * slow to find, so the upper half mirrors the lower. */
static infocap_status find_positions(infocap_context *context, int64_t count, int64_t wanted,
                                     position *positions) {
    const double lowest = normal_score(0, count);
    IC_FOR (context, i, wanted, 1) {
        int64_t rank = i;
        if (wanted < count)
            rank = (int64_t)((double)count *
                             ic_normal_cdf(lowest * (1 - 2 * (double)i / (double)(wanted - 1))));
        const position *opposite = &positions[wanted - 1 - i];
        const bool mirrors = 2 * i >= wanted && opposite->rank == count - 1 - rank;
        positions[i] = (position){rank, mirrors ? -opposite->score : normal_score(rank, count)};
    }
    return INFOCAP_OK;
}

static infocap_status make_points(infocap_context *context, ic_arena *arena, const double *sorted,
                                  const position *positions, int64_t wanted, ic_time_shape *shape) {
    shape->points = IC_TRY_ARRAY(context, arena, ic_qq_point, wanted);
    IC_FOR (context, i, wanted, 1)
        if (i == 0 || positions[i].rank > positions[i - 1].rank)
            shape->points[shape->point_count++] =
                (ic_qq_point){positions[i].score, sorted[positions[i].rank]};
    return INFOCAP_OK;
}

infocap_status ic_time_shapes_new(infocap_context *context, ic_arena *arena, const ic_cells *cells,
                                  double dwell, int64_t most_points, ic_time_shapes *shapes) {
    IC_SCRATCH(context, scratch);
    double *values = IC_TRY_RAW(context, scratch, double, cells->hits);
    position *positions = IC_TRY_RAW(context, scratch, position, ic_min(most_points, cells->hits));
    for (int logarithm = 0; logarithm < 2; logarithm++) {
        ic_time_shape *shape = logarithm ? &shapes->log : &shapes->raw;
        *shape = (ic_time_shape){0};
        IC_TRY(centre(context, cells, dwell, logarithm, values, &shape->count));
        if (shape->count == 0)
            break;
        IC_TRY(ic_sort(context, values, shape->count));
        describe(values, shape);
        IC_TRY(make_bins(context, arena, values, shape));
        const int64_t wanted = ic_min(most_points, shape->count);
        if (!logarithm) /* both shapes have the same count */
            IC_TRY(find_positions(context, shape->count, wanted, positions));
        IC_TRY(make_points(context, arena, values, positions, wanted, shape));
    }
    return INFOCAP_OK;
}

static void put_shape(infocap_report *record, const ic_time_shape *shape) {
    ic_put_integer(record, "count", shape->count);
    ic_put_number(record, "median", shape->median);
    ic_put_number(record, "sd", shape->sd);
    ic_put_number(record, "skewness", shape->skewness);
    ic_put_number(record, "excess_kurtosis", shape->kurtosis);
    infocap_report *table = ic_put_table(record, "histogram", shape->bin_count);
    IC_PUT_COLUMN(table, shape->bins, low);
    IC_PUT_COLUMN(table, shape->bins, high);
    IC_PUT_COLUMN(table, shape->bins, count);
    table = ic_put_table(record, "qq", shape->point_count);
    IC_PUT_COLUMN(table, shape->points, normal);
    IC_PUT_COLUMN(table, shape->points, sample);
    ic_put_number(record, "qq_intercept", shape->intercept);
    ic_put_number(record, "qq_slope", shape->slope);
}

void ic_put_time_shapes(infocap_report *parent, const char *name, const ic_time_shapes *shapes) {
    if (shapes->raw.count == 0) {
        ic_put_none(parent, name);
        return;
    }
    infocap_report *record = ic_put_record(parent, name);
    put_shape(ic_put_record(record, "raw"), &shapes->raw);
    put_shape(ic_put_record(record, "log"), &shapes->log);
}
