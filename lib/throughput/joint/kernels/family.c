#include "throughput/joint/kernels/family.h"

#include "core/core.h"
#include "platform/vector.h"

void IC_AT_LEVEL(ic_choose_parents)(const double *correlation, int64_t size, int64_t channel,
                                    int64_t most, double *work, ic_family *family) {
    /* What the parents so far leave of each candidate's variance, and of its covariance. */
    double *restrict variances = work;
    double *restrict covariances = work + size;
    double *factor = work + 2 * size;
    for (int64_t c = 0; c < channel; c++) {
        variances[c] = correlation[c * size + c];
        covariances[c] = correlation[channel * size + c];
    }
    family->parents = (int32_t)ic_min(most, channel);
    for (int64_t p = 0; p < family->parents; p++) {
        double *restrict row = factor + p * size;
        for (int64_t c = 0; c < channel; c++)
            row[c] = covariances[c] * covariances[c] / variances[c];
        for (int64_t q = 0; q < p; q++)
            row[family->members[q]] = -1;
        int64_t best = 0;
        double gain = -1;
        for (int64_t c = 0; c < channel; c++)
            if (row[c] > gain)
                gain = row[best = c];
        family->members[p] = (int32_t)best;
        memcpy(row, correlation + best * size, (size_t)channel * sizeof *row);
        for (const double *earlier = factor; earlier < factor + p * size; earlier += size) {
            const double weight = earlier[best];
            for (int64_t c = 0; c < channel; c++)
                row[c] -= weight * earlier[c];
        }
        const double scale = 1 / sqrt(variances[best]);
        const double explained = covariances[best] * scale;
        for (int64_t c = 0; c < channel; c++) {
            row[c] *= scale;
            variances[c] -= row[c] * row[c];
            covariances[c] -= row[c] * explained;
        }
        variances[best] = 1;
    }
    family->members[family->parents] = (int32_t)channel;
}

/* By the factors L D L' of the family's scatter. The last coefficient is the channel's own. */
IC_INLINE void regress(const ic_band_mixtures *band, const int32_t *members, int64_t count,
                       double last_share, ic_mixtures *coefficients) {
    ic_mixtures lower[IC_MOST_PARENTS + 1][IC_MOST_PARENTS + 1];
    for (int64_t j = 0; j < count; j++) {
        const ic_mixtures *scatter = band->scatter + members[j] * band->channels;
        for (int64_t i = j; i <= count; i++)
            lower[j][i] = scatter[members[i]];
    }
    for (int64_t j = 0; j < count; j++) {
        const ic_mixtures inverse = 1 / lower[j][j];
        for (int64_t k = j + 1; k <= count; k++) {
            const ic_mixtures factor = lower[j][k] * inverse;
            for (int64_t i = k; i <= count && k < count; i++)
                lower[k][i] -= factor * lower[j][i];
            lower[j][k] = factor;
        }
    }
    coefficients[count] = (ic_mixtures){1, 1, 1, 1};
    for (int64_t j = count - 1; j >= 0; j--) {
        ic_mixtures sum = {0};
        for (int64_t k = j + 1; k <= count; k++)
            sum -= lower[j][k] * coefficients[k];
        coefficients[j] = j == count - 1 ? last_share * sum : sum;
    }
}

/* The channel takes the place after the parents that are used. Returns their number. */
IC_INLINE int64_t fit(const ic_band_mixtures *band, const ic_family *family, double parents,
                      int32_t *members, ic_mixtures *coefficients) {
    const int64_t count = ic_min((int64_t)ceil(parents), family->parents);
    memcpy(members, family->members, sizeof family->members);
    members[count] = family->members[family->parents];
    regress(band, members, count, fmin(parents + 1 - (double)count, 1), coefficients);
    return count;
}

IC_INLINE void square_errors(const ic_band_mixtures *band, const int32_t *members,
                             const ic_mixtures *coefficients, int64_t count, ic_mixtures *energy,
                             ic_mixtures *errors) {
    const int64_t times = band->times;
    for (int64_t t = 0; t < times; t += 2) {
        const int64_t next = ic_min(t + 1, times - 1);
        ic_mixtures sums[4] = {{0}};
        for (int64_t j = 0; j <= count; j++) {
            const ic_mixtures *values = band->values + 2 * times * members[j];
            sums[0] += coefficients[j] * values[t];
            sums[1] += coefficients[j] * values[times + t];
            sums[2] += coefficients[j] * values[next];
            sums[3] += coefficients[j] * values[times + next];
        }
        energy[t] = sums[0] * sums[0] + sums[1] * sums[1];
        energy[next] = sums[2] * sums[2] + sums[3] * sums[3];
        if (!errors)
            continue;
        errors[t] = sums[0];
        errors[times + t] = sums[1];
        errors[next] = sums[2];
        errors[times + next] = sums[3];
    }
}

void IC_AT_LEVEL(ic_family_errors)(const ic_band_mixtures *band, const ic_family *family,
                                   double parents, ic_mixtures *energy) {
    int32_t members[IC_MOST_PARENTS + 1];
    ic_mixtures coefficients[IC_MOST_PARENTS + 1];
    const int64_t count = fit(band, family, parents, members, coefficients);
    square_errors(band, members, coefficients, count, energy, NULL);
}

double IC_AT_LEVEL(ic_family_correlation)(const ic_band_mixtures *band, const ic_family *family,
                                          double parents, double floor, ic_mixtures *energy,
                                          ic_mixtures *errors) {
    int32_t members[IC_MOST_PARENTS + 1];
    ic_mixtures coefficients[IC_MOST_PARENTS + 1];
    const int64_t count = fit(band, family, parents, members, coefficients);
    for (int64_t j = 0; j < count; j++)
        coefficients[j] = (coefficients[j][0] + coefficients[j][1]) / 2 - (ic_mixtures){0};
    square_errors(band, members, coefficients, count, energy, errors);
    /* A mean of fourth roots is hardly moved by a few outliers. */
    double roots = 0;
    for (int64_t t = 0; t < band->times; t++)
        roots += sqrt(sqrt(energy[t][2] + energy[t][3])) / (double)band->times;
    const double limit = 2 * (roots * roots) * (roots * roots) + floor;
    ic_mixtures sums = {0};
    for (int64_t t = 0; t < band->times; t++)
        sums += energy[t] * (limit / (limit + energy[t][2] + energy[t][3]));
    return (sums[2] - sums[3]) / (sums[2] + sums[3] + 2 * floor);
}
