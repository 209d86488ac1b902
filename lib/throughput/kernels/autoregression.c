#include "throughput/autoregression.h"
#include "linalg/columns.h"

/* A predictor whose new part is below this share of it adds only rounding. */
static const double DEPENDENT_SHARE = 1e-12;

/* Takes the part along one orthogonal predictor out of `values`, and returns its slope. */
static double remove_along(const ic_autoregression *fit, int along, double *values) {
    if (fit->squares[along] == 0)
        return 0;
    const double *basis = fit->basis[along];
    const double slope = ic_dot(values, basis, fit->count) / fit->squares[along];
    ic_add_scaled(values, -slope, basis, fit->count);
    return slope;
}

/* Modified Gram-Schmidt, which with the response as its last column is as stable as QR. */
static void add_predictor(ic_autoregression *fit, int index, const double *predictor) {
    double *basis = fit->basis[index];
    double *recipe = fit->recipes[index];
    memset(recipe, 0, sizeof fit->recipes[index]);
    recipe[index] = 1;
    recipe[IC_PREDICTORS] = -ic_centre(predictor, fit->count, basis);
    double whole = pow(recipe[IC_PREDICTORS], 2) * (double)fit->count;
    for (int earlier = 0; earlier < index; earlier++) {
        const double slope = remove_along(fit, earlier, basis);
        whole += slope * slope * fit->squares[earlier];
        for (int i = 0; i <= IC_PREDICTORS; i++)
            recipe[i] -= slope * fit->recipes[earlier][i];
    }
    const double square = ic_dot(basis, basis, fit->count);
    fit->squares[index] = square > DEPENDENT_SHARE * DEPENDENT_SHARE * whole ? square : 0;

    const double slope = remove_along(fit, index, fit->residuals);
    for (int i = 0; i < IC_PREDICTORS; i++)
        fit->slopes[i] += slope * recipe[i];
    fit->intercept += slope * recipe[IC_PREDICTORS];
}

void IC_AT_LEVEL(ic_autoregression_fit)(ic_autoregression *fit, const double *series) {
    memset(fit->slopes, 0, sizeof fit->slopes);
    fit->intercept = ic_centre(series + IC_LAGS, fit->count, fit->residuals);
    for (int lag = 1; lag <= IC_LAGS; lag++)
        add_predictor(fit, lag - 1, series + IC_LAGS - lag);
    fit->rss = ic_dot(fit->residuals, fit->residuals, fit->count);
}

void IC_AT_LEVEL(ic_autoregression_add)(ic_autoregression *fit, const double *extra) {
    add_predictor(fit, IC_LAGS, extra);
    fit->rss = ic_dot(fit->residuals, fit->residuals, fit->count);
}

void IC_AT_LEVEL(ic_standardize)(double *values, int64_t count, double least) {
    ic_centre(values, count, values);
    const double deviation = sqrt(ic_dot(values, values, count) / (double)count);
    const double factor = deviation > least ? 1 / deviation : 0;
    for (int64_t i = 0; i < count; i++)
        values[i] *= factor;
}
