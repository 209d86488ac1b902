/* Stockham's form of the fast Fourier transform, whose inner loops run along whole rows. */
#include "throughput/joint/kernels/fourier.h"

#include "platform/vector.h"

#include <math.h>

typedef struct {
    double re, im;
} turn;

IC_INLINE turn times(turn a, turn b) {
    return (turn){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

IC_INLINE void put(double *to, int64_t half, turn value) {
    to[0] = value.re;
    to[half] = value.im;
}

/* Inputs lie `gap` apart, outputs `run`, and imaginary parts `half` after the real ones. */
IC_INLINE void butterflies(const double *restrict from, double *restrict to, int radix, int64_t run,
                           int64_t gap, int64_t half, turn twiddle) {
    const turn twice = times(twiddle, twiddle);
    const double sine = sqrt(0.75);
    IC_INDEPENDENT
    for (int64_t i = 0; i < run; i++) {
        const turn a = {from[i], from[half + i]};
        const turn b = {from[gap + i], from[half + gap + i]};
        if (radix == 2) {
            put(to + i, half, (turn){a.re + b.re, a.im + b.im});
            put(to + run + i, half, times((turn){a.re - b.re, a.im - b.im}, twiddle));
            continue;
        }
        const turn c = {from[2 * gap + i], from[half + 2 * gap + i]};
        const turn middle = {a.re - (b.re + c.re) / 2, a.im - (b.im + c.im) / 2};
        const turn side = {sine * (b.im - c.im), sine * (c.re - b.re)};
        put(to + i, half, (turn){a.re + b.re + c.re, a.im + b.im + c.im});
        put(to + run + i, half, times((turn){middle.re + side.re, middle.im + side.im}, twiddle));
        put(to + 2 * run + i, half, times((turn){middle.re - side.re, middle.im - side.im}, twice));
    }
}

void IC_AT_LEVEL(ic_fourier)(double *values, int64_t size, int64_t columns, double *work) {
    const int64_t half = size * columns;
    double *from = values;
    double *to = work;
    for (int64_t left = size, run = columns; left > 1;) {
        const int radix = left % 3 ? 2 : 3;
        const turn step = {cos(2 * M_PI / (double)left), -sin(2 * M_PI / (double)left)};
        turn twiddle = {1, 0};
        left /= radix;
        for (int64_t p = 0; p < left; p++, twiddle = times(twiddle, step))
            if (radix == 2)
                butterflies(from + p * run, to + 2 * p * run, 2, run, half / 2, half, twiddle);
            else
                butterflies(from + p * run, to + 3 * p * run, 3, run, half / 3, half, twiddle);
        run *= radix;
        double *spent = from;
        from = to;
        to = spent;
    }
    if (from != values)
        memcpy(values, from, (size_t)(2 * half) * sizeof *values);
}
