/* A column with few distinct values, its levels. */
#ifndef IC_CORE_FACTOR_H
#define IC_CORE_FACTOR_H

#include "core/core.h"

typedef struct {
    const char *name;
    int64_t levels;
    const char **labels; /* per level */
    double *numbers;     /* per level; NULL for a column of text */
    int32_t *level;      /* per row */
    double *positions;   /* per level: its number or rank; NULL unless the levels were ordered */
} ic_factor;

/* These number the levels in order of first appearance, and leave the name to the caller. */
infocap_status ic_factor_of_texts(infocap_context *context, ic_arena *arena,
                                  const char *const *texts, int64_t rows, ic_factor *out);
infocap_status ic_factor_of_numbers(infocap_context *context, ic_arena *arena, const double *values,
                                    int64_t rows, ic_factor *out);

enum {
    IC_NUMBER_LABEL_SIZE = 24
};

/* A number as a label: "" for NaN, and every digit of a long code or time stamp. */
const char *ic_number_label(double number, char buffer[IC_NUMBER_LABEL_SIZE]);

#endif
