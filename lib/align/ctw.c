#include "align/ctw.h"

#include "align/path_moments.h"
#include "linalg/cca.h"

enum {
    MOST_CHANNELS = 2000,
    STEADY_ROUNDS = 10,
    HALVINGS = 6
};

/* The ridge steadies the first rounds, but where the takes' channels are mixed differently it also
 * pulls their projections apart. So from a uniform start it is later halved, round by round. */
static int halvings_at(int64_t round, bool uniform_start) {
    return uniform_start ? (int)ic_min(ic_max(round - STEADY_ROUNDS, 0), HALVINGS) : 0;
}

/* The projections of all frames. Only their differences count, so y's alone are shifted, to where
 * the paired frames have the same mean. */
static infocap_status project(infocap_context *context, ic_arena *arena,
                              const ic_path_moments *moments, ic_directions directions,
                              ic_matrix *x, ic_matrix *y) {
    const int64_t count = directions.x.columns;
    double *of_x = IC_TRY_RAW(context, arena, double, (moments->x.rows * count));
    double *of_y = IC_TRY_RAW(context, arena, double, (moments->y.rows * count));
    *x = ic_rows(of_x, moments->x.rows, count);
    *y = ic_rows(of_y, moments->y.rows, count);
    memset(of_y, 0, (size_t)count * sizeof *of_y);
    const double *mean = moments->mean;
    for (int64_t c = 0; c < directions.x.rows; c++)
        ic_add_scaled(of_y, *mean++, ic_row(directions.x, c), count);
    for (int64_t c = 0; c < directions.y.rows; c++)
        ic_add_scaled(of_y, -*mean++, ic_row(directions.y, c), count);
    for (int64_t done = 1; done < y->rows; done *= 2)
        IC_TRY(ic_copy_values(context, of_y + done * count, of_y,
                              ic_min(done, y->rows - done) * count));
    IC_TRY(ic_multiply(context, moments->x, directions.x, of_x));
    return ic_add_product(context, moments->y, directions.y, of_y, count);
}

/* Replaces the matching's path, unless the paired frames have no correlation to project on. */
static infocap_status run_round(infocap_context *context, ic_arena *paths, ic_path_moments *moments,
                                const infocap_aligner *aligner, const ic_dtw_options *options,
                                double ridge, ic_matching *matching) {
    IC_SCRATCH(context, scratch);
    IC_TRY(ic_path_moments_move(context, moments, matching->dtw.path));
    ic_directions directions;
    IC_TRY(ic_cca(context, scratch, moments->covariance, moments->x.columns, moments->y.columns,
                  ridge, aligner->ctw_share, &directions));
    matching->components = directions.x.columns;
    if (matching->components == 0)
        return INFOCAP_OK;
    ic_matrix x;
    ic_matrix y;
    IC_TRY(project(context, scratch, moments, directions, &x, &y));
    IC_STAGE(context, (double)(matching->rounds + 1) / (aligner->ctw_rounds + 1),
             (double)(matching->rounds + 2) / (aligner->ctw_rounds + 1));
    matching->rounds++;
    return ic_dtw(context, paths, x, y, options, &matching->dtw);
}

/* The objective is not monotone, so a path may come back after several rounds. */
static const char *reason_to_stop(const ic_path *earlier, int64_t first_comparable,
                                  const ic_matching *matching, int32_t most_rounds) {
    if (matching->components == 0)
        return "uncorrelated";
    for (int64_t round = matching->rounds - 1; round >= first_comparable; round--)
        if (ic_path_equal(earlier[round], matching->dtw.path))
            return round == matching->rounds - 1 ? "converged" : "cycle";
    return matching->rounds == most_rounds ? "round_limit" : NULL;
}

static infocap_status find_start(infocap_context *context, ic_arena *paths, ic_matrix x,
                                 ic_matrix y, const infocap_aligner *aligner,
                                 const ic_dtw_options *options, bool uniform,
                                 ic_dtw_result *start) {
    IC_STAGE(context, 0, 1.0 / (aligner->ctw_rounds + 1));
    return uniform ? ic_path_uniform(context, paths, x.rows, y.rows, &start->path)
                   : ic_dtw(context, paths, x, y, options, start);
}

infocap_status ic_ctw(infocap_context *context, ic_arena *arena, ic_matrix x, ic_matrix y,
                      const infocap_aligner *aligner, const ic_dtw_options *options,
                      bool uniform_start, ic_matching *matching) {
    if (ic_max(x.columns, y.columns) > MOST_CHANNELS)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "CTW is limited to %d channels, not %" PRId64
                       "; align on a subset, or by DTW",
                       MOST_CHANNELS, ic_max(x.columns, y.columns));
    IC_SCRATCH(context, scratch);
    ic_path *earlier = IC_TRY_ARRAY(context, scratch, ic_path, aligner->ctw_rounds);
    ic_path_moments moments;
    const bool centred = aligner->standardize && aligner->weight_count == 0 &&
                         !options->open_begin && !options->open_end;
    IC_TRY(ic_path_moments_new(context, scratch, x, y, centred, &moments));
    *matching = (ic_matching){0};
    IC_TRY(find_start(context, scratch, x, y, aligner, options, uniform_start, &matching->dtw));
    ic_dtw_options hinted = *options;
    while (!matching->stop) {
        earlier[matching->rounds] = matching->dtw.path;
        const double ridge =
            ldexp(aligner->ctw_ridge, -halvings_at(matching->rounds, uniform_start));
        if (!uniform_start || matching->rounds > 0)
            hinted.hint = matching->dtw.path;
        IC_TRY(run_round(context, scratch, &moments, aligner, &hinted, ridge, matching));
        matching->stop = reason_to_stop(earlier, uniform_start ? STEADY_ROUNDS + HALVINGS : 0,
                                        matching, aligner->ctw_rounds);
    }
    if (uniform_start && matching->rounds == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the takes have no correlation under a uniform warp, so CTW cannot start");
    return ic_dtw_result_keep(context, arena, y.rows, &matching->dtw);
}
