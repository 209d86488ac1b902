#include "core/factor.h"

#include "core/distinct.h"

infocap_status ic_factor_of_texts(infocap_context *context, ic_arena *arena,
                                  const char *const *texts, int64_t rows, ic_factor *out) {
    *out = (ic_factor){.level = IC_TRY_RAW(context, arena, int32_t, rows)};
    IC_TRY(ic_number_texts(context, texts, rows, out->level, &out->levels));
    IC_SCRATCH(context, scratch);
    const char **distinct = IC_TRY_ARRAY(context, scratch, const char *, out->levels);
    IC_FOR (context, r, rows, 1)
        distinct[out->level[r]] = texts[r];
    out->labels = IC_OR_RETURN(ic_copy_texts(context, arena, distinct, out->levels));
    return INFOCAP_OK;
}

const char *ic_number_label(double number, char buffer[IC_NUMBER_LABEL_SIZE]) {
    const bool is_whole = number == floor(number) && fabs(number) < 1e17;
    ic_format(buffer, IC_NUMBER_LABEL_SIZE, is_whole ? "%.17g" : "%.15g", number + 0.0);
    return isnan(number) ? "" : buffer;
}

infocap_status ic_factor_of_numbers(infocap_context *context, ic_arena *arena, const double *values,
                                    int64_t rows, ic_factor *out) {
    *out = (ic_factor){.level = IC_TRY_RAW(context, arena, int32_t, rows)};
    IC_TRY(ic_number_values(context, values, rows, out->level, &out->levels));
    out->numbers = IC_TRY_ARRAY(context, arena, double, out->levels);
    out->labels = IC_TRY_ARRAY(context, arena, const char *, out->levels);
    char *text = IC_TRY_RAW(context, arena, char, (out->levels * IC_NUMBER_LABEL_SIZE));
    IC_FOR (context, r, rows, 1)
        out->numbers[out->level[r]] = values[r];
    IC_FOR (context, l, out->levels, 64)
        out->labels[l] = ic_number_label(out->numbers[l], text + l * IC_NUMBER_LABEL_SIZE);
    return INFOCAP_OK;
}
