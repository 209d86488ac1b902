/* One channel given a few others, its parents, in all four mixtures of a pair at once. */
#ifndef IC_KERNELS_FAMILY_H
#define IC_KERNELS_FAMILY_H

#include "core/cpu.h"

enum {
    IC_MOST_PARENTS = 20
};

/* x + iy and x - iy, a quarter turn out of phase; then x + y and x - y. */
typedef double ic_mixtures __attribute__((vector_size(4 * sizeof(double))));

/* Its parents come best first, and then the channel itself. */
typedef struct {
    int32_t parents;
    int32_t members[IC_MOST_PARENTS + 1];
} ic_family;

/* Of `correlation`'s first `channel` channels, chooses one by one the `most` that predict that
 * channel best. `work` has room for IC_MOST_PARENTS + 2 of its rows. */
typedef void ic_choose_parents_kernel(const double *correlation, int64_t size, int64_t channel,
                                      int64_t most, double *work, ic_family *family);

typedef struct {
    int64_t channels, times;
    ic_mixtures *scatter; /* channels by channels */
    ic_mixtures *values;  /* for each channel, `times` real parts and then the imaginary ones */
    double *weights;      /* by which the squares at each time were multiplied: 0 in a rest */
} ic_band_mixtures;

/* Regresses the channel on its first `parents`, of which the last may be a fraction, and writes
 * the squared error at each time. */
typedef void ic_family_errors_kernel(const ic_band_mixtures *band, const ic_family *family,
                                     double parents, ic_mixtures *energy);

/* The correlation of x's error with y's, when both use the regression of the quarter turns. No
 * moment counts much more than a usual one, so two glitches that coincide are no likeness. `errors`
 * gets them in the layout of the band's values. */
typedef double ic_family_correlation_kernel(const ic_band_mixtures *band, const ic_family *family,
                                            double parents, double floor, ic_mixtures *energy,
                                            ic_mixtures *errors);

IC_DECLARE_KERNEL(ic_family_correlation_kernel, ic_family_correlation);
IC_DECLARE_KERNEL(ic_choose_parents_kernel, ic_choose_parents);
IC_DECLARE_KERNEL(ic_family_errors_kernel, ic_family_errors);

#endif
