/* Roos and Oulasvirta 2011: each channel is coded from its own last two frames, without and with
 * the aligned frame of y, and the savings are summed. */
#include "linalg/columns.h"
#include "throughput/autoregression.h"
#include "throughput/estimator.h"

enum {
    OWN_PARAMETERS = IC_LAGS + 2 /* with the intercept and the variance */
};

/* The paper's names: beta without y, eta with it. */
typedef struct {
    int64_t index;
    double beta0, beta1, beta2, variance;
    double eta0, eta1, eta2, eta3, conditional_variance;
} channel_fit;

typedef struct {
    const ic_pair *pair;
    ic_column_reader x, y;
    ic_autoregression fit;
    double *own_residuals;
} workspace;

static infocap_status open_columns(infocap_context *context, ic_arena *arena,
                                   const int64_t *partners, const ic_estimate *estimate,
                                   workspace *work) {
    ic_matrix x = work->pair->x.values;
    x.values = ic_row(x, estimate->first_frame - IC_LAGS);
    IC_TRY(ic_column_reader_new(context, arena, x, NULL, estimate->frames + IC_LAGS, &work->x));
    return ic_column_reader_new(context, arena, work->pair->y.values,
                                partners + estimate->first_frame, estimate->frames, &work->y);
}

static infocap_status code_channel(infocap_context *context, ic_arena *arena, workspace *work,
                                   int64_t c, ic_estimate *estimate) {
    const ic_pair *pair = work->pair;
    const infocap_sequence *x = pair->x.take.sequence;
    const int64_t channel = pair->x.channels[c];
    const double n = (double)estimate->frames;
    ic_autoregression *fit = &work->fit;
    const double *y = ic_read_column(&work->y, c);
    IC_KERNEL(context, ic_autoregression_fit)(fit, ic_read_column(&work->x, c));
    const ic_autoregression own = *fit;
    if (sqrt(own.rss / n) <= ic_resolution(&pair->x, channel))
        return ic_notice(context, arena, &estimate->notices,
                         "%s is left out: over the paired frames, its own past predicts it exactly",
                         ic_channel_label(x, channel).text);
    memcpy(work->own_residuals, fit->residuals, (size_t)fit->count * sizeof(double));
    IC_KERNEL(context, ic_autoregression_add)(fit, y);
    const double y_resolution =
        fabs(fit->slopes[IC_LAGS]) * ic_resolution(&pair->y, pair->y.channels[c]);
    if (sqrt(fit->rss / n) <= fmax(ic_resolution(&pair->x, channel), y_resolution))
        return ic_unbounded(context, pair, ic_channel_label(x, channel).text);

    ((channel_fit *)estimate->details)[estimate->term_count] =
        (channel_fit){channel,        own.intercept,  own.slopes[0],  own.slopes[1],  own.rss / n,
                      fit->intercept, fit->slopes[0], fit->slopes[1], fit->slopes[2], fit->rss / n};
    ic_term *term = &estimate->terms[estimate->term_count++];
    term->name =
        IC_OR_RETURN(ic_channel_name(context, arena, pair->x.take.sequence, pair->x.channels[c]));
    term->complexity = ic_stochastic_complexity(own.rss, fit->count, OWN_PARAMETERS);
    term->conditional_complexity =
        ic_stochastic_complexity(fit->rss, fit->count, OWN_PARAMETERS + 1);
    term->bits = n / 2 * log2(own.rss / fit->rss) - log2(n) / 2;
    estimate->bits += term->bits;
    ic_add_frame_bits(work->own_residuals, fit->residuals, fit->count, term->bits,
                      estimate->frame_bits);
    return INFOCAP_OK;
}

static infocap_status estimate_additive(infocap_context *context, ic_arena *arena,
                                        const ic_estimate_input *input, ic_estimate *estimate) {
    const ic_path path = input->path;
    const ic_matrix x = input->pair->x.values;
    IC_TRY(ic_estimate_open(context, arena, ic_max(path.steps[0].x, IC_LAGS),
                            path.steps[path.count - 1].x, estimate));
    IC_SCRATCH(context, scratch);
    int64_t *partners = IC_TRY_RAW(context, scratch, int64_t, x.rows);
    workspace work = {.pair = input->pair};
    work.own_residuals = IC_TRY_RAW(context, scratch, double, estimate->frames);
    estimate->terms = IC_TRY_ARRAY(context, arena, ic_term, x.columns);
    estimate->details = IC_TRY_ARRAY(context, arena, channel_fit, x.columns);
    IC_TRY(ic_autoregression_new(context, scratch, estimate->frames + IC_LAGS, &work.fit));
    ic_path_partners(path, partners);
    IC_TRY(open_columns(context, scratch, partners, estimate, &work));
    for (int64_t c = 0; c < x.columns; c++) {
        IC_TRY(ic_progress(context, (double)c / (double)x.columns));
        IC_TRY(code_channel(context, arena, &work, c, estimate));
    }
    if (estimate->term_count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "%s has no varying channel over the paired frames",
                       ic_side_label(&input->pair->x).text);
    return INFOCAP_OK;
}

static void put_details(infocap_report *report, const ic_estimate *estimate) {
    infocap_report *terms = ic_put_terms(report, estimate);
    const channel_fit *fits = estimate->details;
    IC_PUT_INDEX_COLUMN(terms, fits, index);
    IC_PUT_COLUMN(terms, fits, beta0);
    IC_PUT_COLUMN(terms, fits, beta1);
    IC_PUT_COLUMN(terms, fits, beta2);
    IC_PUT_COLUMN(terms, fits, variance);
    IC_PUT_COLUMN(terms, fits, eta0);
    IC_PUT_COLUMN(terms, fits, eta1);
    IC_PUT_COLUMN(terms, fits, eta2);
    IC_PUT_COLUMN(terms, fits, eta3);
    IC_PUT_COLUMN(terms, fits, conditional_variance);
}

const ic_estimator_type ic_additive = {"additive", estimate_additive, put_details, NULL,
                                       IC_LEAST_CODED_FRAMES + IC_LAGS};
