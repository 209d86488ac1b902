#include "io/takes/quaternions.h"

static const char USUAL_ORDERS[] = " wxyz xyzw sxyz xyzs wijk ijkw rijk ijkr ";
static const char NUMBERED_ORDERS[] = " 0123 1234 1230 ";
static const char PARTS[] = " w x y z s r i j k a b c d 0 1 2 3 4 real scalar cos ";

/* Of the squared length, which rounding to three decimals stays well within. */
static const double MOST_MISFIT = 0.01;

/* Cuts from four names the start and the end that they share; false if they share nothing. */
static bool cut_to_parts(ic_span *names) {
    bool has_stem = false;
    for (int from_end = 0; from_end < 2; from_end++)
        for (;; has_stem = true) {
            int alike = 0;
            for (int i = 0; i < 4 && names[i].end - names[i].start > 1; i++)
                alike += from_end ? names[i].end[-1] == names[0].end[-1]
                                  : *names[i].start == *names[0].start;
            if (alike < 4)
                break;
            for (int i = 0; i < 4; i++)
                names[i] = (ic_span){names[i].start + !from_end, names[i].end - from_end};
        }
    return has_stem;
}

static double square_at(const ic_profile *four, int64_t row) {
    double square = 0;
    for (int i = 0; i < 4; i++) {
        const double part = four[i].values[ic_min(row, four[i].numbers - 1)];
        square += part * part;
    }
    return square;
}

/* The most by which a square misses 1. A sensor may write zeros until it has settled. */
static double misfit(const ic_profile *four) {
    double most = square_at(four, IC_PROFILE_ROWS) > 0 ? 0 : 1;
    for (int64_t row = 0; row < four->numbers && most < 1; row++)
        if (square_at(four, row) > 0)
            most = fmax(most, fabs(square_at(four, row) - 1));
    return most;
}

static bool are_channels(const ic_column *four, const ic_profile *columns) {
    for (int i = 0; i < 4; i++)
        if (four[i].role != IC_COLUMN_CHANNEL || columns[i].numbers == 0)
            return false;
    return true;
}

static bool is_named_quaternion(const ic_column *four, const ic_profile *columns) {
    ic_span parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = ic_span_of(four[i].name);
    const bool has_stem = cut_to_parts(parts);
    char letters[5] = "";
    for (int i = 0; i < 4; i++) {
        if (!ic_word_in(parts[i], PARTS))
            return false;
        letters[i] = *parts[i].start;
    }
    const bool is_usual =
        ic_word_in(ic_span_of(letters), USUAL_ORDERS) ||
        (ic_word_in(ic_span_of(letters), NUMBERED_ORDERS) && strpbrk(four[0].name, "qQ"));
    if (!is_usual)
        return has_stem && misfit(columns) < MOST_MISFIT;
    const double first = square_at(columns, 0);
    return fabs((first > 0 ? first : square_at(columns, IC_PROFILE_ROWS)) - 1) < 5 * MOST_MISFIT;
}

/* Without names, a small channel before a quaternion may fit nearly as well as its last part. */
static bool is_unnamed_quaternion(const ic_column *four, const ic_profile *columns, bool is_last) {
    return misfit(columns) < MOST_MISFIT && (is_last || !are_channels(four + 1, columns + 1) ||
                                             misfit(columns) <= misfit(columns + 1));
}

void ic_mark_quaternions(ic_layout *layout, const ic_profile *columns) {
    for (int64_t c = 0; c + 4 <= layout->count; c++) {
        ic_column *four = &layout->columns[c];
        if (four->kind != INFOCAP_CHANNEL_QUATERNION && are_channels(four, &columns[c]) &&
            (four->name ? is_named_quaternion(four, &columns[c])
                        : is_unnamed_quaternion(four, &columns[c], c + 4 == layout->count)))
            for (int i = 0; i < 4; i++)
                four[i].kind = INFOCAP_CHANNEL_QUATERNION;
    }
}

infocap_status ic_gather_quaternion(infocap_context *context, infocap_sequence **take) {
    const infocap_sequence *from = *take;
    IC_SCRATCH(context, scratch);
    int64_t *order = IC_TRY_ARRAY(context, scratch, int64_t, from->channels);
    ic_profile *parts = IC_TRY_ARRAY(context, scratch, ic_profile, 4);
    int64_t places[4], count = 0, others = 0;
    for (int64_t c = 0; from->names && c < from->channels; c++)
        if (count < 4 && !from->kinds[c] && ic_cell_in(from->names[c], " qw qx qy qz ")) {
            ic_profile_channel(from, c, &parts[count]);
            if (parts[count].numbers == 0)
                return INFOCAP_OK;
            places[count++] = c;
        } else {
            order[others++] = c;
        }
    if (count < 4 || misfit(parts) >= MOST_MISFIT)
        return INFOCAP_OK;
    memmove(order + places[0] + 4, order + places[0], (size_t)(others - places[0]) * sizeof *order);
    memcpy(order + places[0], places, sizeof places);
    IC_OWNED infocap_sequence *scattered = IC_TAKE(*take);
    IC_TRY(ic_sequence_copy(context, scattered, order, scattered->channels, take));
    for (int i = 0; i < 4; i++)
        (*take)->kinds[places[0] + i] = INFOCAP_CHANNEL_QUATERNION;
    return IC_NOTE(context, *take, "the four channels of the quaternion were put side by side");
}
