/* Oulasvirta, Roos, Modig and Leppanen 2013: the correlation between the two takes' autoregression
 * residuals, along the principal components of x's. */
#include "linalg/columns.h"
#include "linalg/eigen.h"
#include "throughput/autoregression.h"
#include "throughput/estimator.h"

enum {
    MOST_CHANNELS = 2000
};

/* Variances below this share are rounding: of a component, or of what y leaves unexplained. */
static const double ROUNDING_SHARE = 1e-12;
static const double LEAST_DEVIATION = 1e-12;

typedef struct {
    int64_t index;
    double x_beta0, x_beta1, x_beta2, y_beta0, y_beta1, y_beta2;
    const char *name;
} channel_fit;

typedef struct {
    double variance_share, correlation;
} component;

typedef struct {
    channel_fit *channels;
    int64_t channel_count;
    component *components;
    double *loadings; /* one row per component */
} details;

/* The standardised residuals of the listed frames, channel by channel. `betas` gets the
 * coefficients. */
static infocap_status paired_residuals(infocap_context *context, ic_matrix take,
                                       const int64_t *frames, int64_t count, double *residuals,
                                       double (*betas)[IC_PREDICTORS]) {
    IC_SCRATCH(context, scratch);
    ic_autoregression fit;
    IC_TRY(ic_autoregression_new(context, scratch, take.rows, &fit));
    ic_column_reader columns;
    IC_TRY(ic_column_reader_new(context, scratch, take, NULL, take.rows, &columns));
    for (int64_t c = 0; c < take.columns; c++) {
        IC_TRY(ic_poll(context));
        IC_KERNEL(context, ic_autoregression_fit)(&fit, ic_read_column(&columns, c));
        for (int64_t i = 0; i < count; i++)
            residuals[c * count + i] = fit.residuals[frames[i] - IC_LAGS];
        IC_KERNEL(context, ic_standardize)(residuals + c * count, count, LEAST_DEVIATION);
        betas[c][0] = fit.intercept;
        memcpy(&betas[c][1], fit.slopes, IC_LAGS * sizeof(double));
    }
    return INFOCAP_OK;
}

static infocap_status fit_channels(infocap_context *context, ic_arena *arena, const ic_pair *pair,
                                   const int64_t *partners, const ic_estimate *estimate, double *x,
                                   double *y) {
    details *own = estimate->details;
    const int64_t count = own->channel_count = pair->x.count;
    IC_SCRATCH(context, scratch);
    int64_t *frames = IC_TRY_RAW(context, scratch, int64_t, estimate->frames);
    double(*a)[IC_PREDICTORS] =
        IC_OR_RETURN(ic_allocate(context, scratch, 2 * count, sizeof *a, 1));
    own->channels = IC_TRY_ARRAY(context, arena, channel_fit, count);
    double(*b)[IC_PREDICTORS] = a + count;
    for (int64_t i = 0; i < estimate->frames; i++)
        frames[i] = estimate->first_frame + i;
    IC_TRY(paired_residuals(context, pair->x.values, frames, estimate->frames, x, a));
    IC_TRY(paired_residuals(context, pair->y.values, partners + estimate->first_frame,
                            estimate->frames, y, b));
    for (int64_t c = 0; c < count; c++) {
        const char *name = IC_OR_RETURN(
            ic_channel_name(context, arena, pair->x.take.sequence, pair->x.channels[c]));
        own->channels[c] = (channel_fit){
            pair->x.channels[c], a[c][0], a[c][1], a[c][2], b[c][0], b[c][1], b[c][2], name};
    }
    return INFOCAP_OK;
}

static infocap_status find_components(infocap_context *context, ic_arena *arena, ic_matrix x,
                                      double share, ic_estimate *estimate) {
    details *own = estimate->details;
    /* With fewer frames than channels, their Gram matrix is smaller, and gives the scores. */
    const bool by_frames = x.rows < x.columns;
    const int64_t size = ic_min(x.rows, x.columns);
    IC_SCRATCH(context, scratch);
    own->loadings = IC_TRY_RAW(context, arena, double, (size * x.columns));
    own->components = IC_TRY_ARRAY(context, arena, component, size);
    estimate->terms = IC_TRY_ARRAY(context, arena, ic_term, size);
    double *gram = by_frames ? IC_TRY_RAW(context, scratch, double, (size * size)) : own->loadings;
    IC_TRY(ic_gram(context, by_frames ? ic_transposed(x) : x, gram));
    ic_spectrum spectrum;
    IC_TRY(ic_spectrum_new(context, scratch, gram, size, &spectrum));
    const double *variances = spectrum.values;
    int64_t rank = 0;
    double total = 0;
    while (rank < size && variances[rank] > ROUNDING_SHARE * variances[0])
        total += variances[rank++];
    if (rank == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "no channel varies over the paired frames");
    estimate->term_count = ic_count_to_share(variances, rank, share);
    for (int64_t k = 0; k < estimate->term_count; k++)
        own->components[k].variance_share = variances[k] / total;
    IC_TRY(ic_spectrum_vectors(context, &spectrum, estimate->term_count, gram));
    if (!by_frames)
        return INFOCAP_OK;
    IC_TRY(ic_multiply(context, ic_rows(gram, estimate->term_count, size), x, own->loadings));
    IC_FOR (context, k, estimate->term_count, x.columns)
        ic_normalise_axis(own->loadings + k * x.columns, x.columns);
    return INFOCAP_OK;
}

/* x and y are one component's scores; y is overwritten. */
static infocap_status code_component(infocap_context *context, ic_arena *arena,
                                     const ic_estimate_input *input, int64_t k, const double *x,
                                     double *y, ic_estimate *estimate) {
    const int64_t count = estimate->frames;
    const double n = (double)count;
    const double xx = ic_dot(x, x, count);
    const double xy = ic_dot(x, y, count);
    const double yy = ic_dot(y, y, count);
    const bool y_varies = yy > ROUNDING_SHARE * ROUNDING_SHARE * xx;
    const double slope = y_varies ? xy / yy : 0;
    for (int64_t t = 0; t < count; t++)
        y[t] = x[t] - slope * y[t];
    const double unexplained = ic_dot(y, y, count);
    ic_term *term = &estimate->terms[k];
    term->name = IC_OR_RETURN(ic_text(context, arena, "component %" PRId64, k + 1));
    if (unexplained <= ROUNDING_SHARE * xx)
        return ic_unbounded(context, input->pair, term->name);

    const bool mdl = input->estimator->residual_penalty == INFOCAP_RESIDUAL_PENALTY_MDL;
    term->bits = n / 2 * log2(xx / unexplained) - (mdl ? log2(n) : M_LOG2E) / 2;
    term->complexity = ic_stochastic_complexity(xx, count, 2); /* a mean and a variance */
    term->conditional_complexity = term->complexity - term->bits;
    ((details *)estimate->details)->components[k].correlation = y_varies ? xy / sqrt(xx * yy) : 0;
    estimate->bits += term->bits;
    ic_add_frame_bits(x, y, count, term->bits, estimate->frame_bits);
    return INFOCAP_OK;
}

/* x and y hold residuals channel by channel; x is overwritten. */
static infocap_status code_components(infocap_context *context, ic_arena *arena,
                                      const ic_estimate_input *input, double *x, const double *y,
                                      ic_estimate *estimate) {
    const details *own = estimate->details;
    const int64_t channels = own->channel_count, frames = estimate->frames;
    const ic_matrix loadings = ic_rows(own->loadings, estimate->term_count, channels);
    IC_SCRATCH(context, scratch);
    double *x_scores = IC_TRY_RAW(context, scratch, double, (loadings.rows * frames));
    double *y_scores = x;
    IC_TRY(ic_multiply(context, loadings, ic_rows(x, channels, frames), x_scores));
    IC_TRY(ic_multiply(context, loadings, ic_rows(y, channels, frames), y_scores));
    for (int64_t k = 0; k < loadings.rows; k++)
        IC_TRY(code_component(context, arena, input, k, x_scores + k * frames,
                              y_scores + k * frames, estimate));
    return INFOCAP_OK;
}

static infocap_status estimate_residual(infocap_context *context, ic_arena *arena,
                                        const ic_estimate_input *input, ic_estimate *estimate) {
    const ic_pair *pair = input->pair;
    const int64_t channels = pair->x.count;
    if (channels > MOST_CHANNELS)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "the residual estimator is limited to %d channels, not %" PRId64,
                       MOST_CHANNELS, channels);
    IC_SCRATCH(context, scratch);
    int64_t *partners = IC_TRY_RAW(context, scratch, int64_t, pair->x.values.rows);
    estimate->details = IC_TRY_ARRAY(context, arena, details, 1);
    ic_path_partners(input->path, partners);
    const int64_t last = input->path.steps[input->path.count - 1].x;
    int64_t first = ic_max(input->path.steps[0].x, IC_LAGS);
    while (first <= last && partners[first] < IC_LAGS)
        first++;
    IC_TRY(ic_estimate_open(context, arena, first, last, estimate));

    double *x = IC_TRY_RAW(context, scratch, double, (estimate->frames * channels));
    double *y = IC_TRY_RAW(context, scratch, double, (estimate->frames * channels));
    const ic_matrix x_residuals = ic_transposed(ic_rows(x, channels, estimate->frames));
    IC_TRY(fit_channels(context, arena, pair, partners, estimate, x, y));
    IC_TRY(
        find_components(context, arena, x_residuals, input->estimator->residual_share, estimate));
    return code_components(context, arena, input, x, y, estimate);
}

static void put_details(infocap_report *report, const ic_estimate *estimate) {
    infocap_report *terms = ic_put_terms(report, estimate);
    const details *own = estimate->details;
    IC_PUT_COLUMN(terms, own->components, variance_share);
    IC_PUT_COLUMN(terms, own->components, correlation);
    infocap_report *table = ic_put_table(report, "autoregressions", own->channel_count);
    IC_PUT_INDEX_COLUMN(table, own->channels, index);
    IC_PUT_COLUMN(table, own->channels, name);
    IC_PUT_COLUMN(table, own->channels, x_beta0);
    IC_PUT_COLUMN(table, own->channels, x_beta1);
    IC_PUT_COLUMN(table, own->channels, x_beta2);
    IC_PUT_COLUMN(table, own->channels, y_beta0);
    IC_PUT_COLUMN(table, own->channels, y_beta1);
    IC_PUT_COLUMN(table, own->channels, y_beta2);
    ic_put_matrix(report, "loadings", INFOCAP_REPORT_NUMBER, own->loadings, estimate->term_count,
                  own->channel_count);
}

static void put_settings(infocap_report *settings, const infocap_estimator *estimator) {
    ic_put_number(settings, "residual_share", estimator->residual_share);
    ic_put_text(settings, "residual_penalty", estimator->residual_penalty ? "half_nat" : "mdl");
}

const ic_estimator_type ic_residual = {"residual", estimate_residual, put_details, put_settings,
                                       IC_LEAST_CODED_FRAMES + IC_LAGS};
