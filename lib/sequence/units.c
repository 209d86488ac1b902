#include "sequence/units.h"

#include "core/bytes.h"
#include "sequence/tidy.h"

static const struct {
    const char *names[6];
    double size;
} UNITS[IC_UNITS] = {
    [IC_UNIT_UNKNOWN] = {{""}, 0},
    [IC_UNIT_DEGREE] = {{"deg", "degree", "degrees", "\u00B0"}, 1},
    [IC_UNIT_RADIAN] = {{"rad", "radian", "radians"}, 180 / M_PI},
    [IC_UNIT_MICROMETRE] = {{"um", "\u00B5m", "\u03BCm", "microns"}, 1},
    [IC_UNIT_MILLIMETRE] = {{"mm", "millimeter", "millimeters", "millimetre", "millimetres"}, 1e3},
    [IC_UNIT_CENTIMETRE] = {{"cm", "centimeter", "centimeters", "centimetre", "centimetres"}, 1e4},
    [IC_UNIT_DECIMETRE] = {{"dm", "decimeters", "decimetres"}, 1e5},
    [IC_UNIT_METRE] = {{"m", "meter", "meters", "metre", "metres"}, 1e6},
    [IC_UNIT_INCH] = {{"in", "inch", "inches"}, 25400},
    [IC_UNIT_FOOT] = {{"ft", "feet"}, 304800}};

const char *ic_unit_name(ic_unit unit) {
    return UNITS[unit].names[0];
}

ic_unit ic_unit_named(const char *text, int64_t length) {
    for (int unit = 0; unit < IC_UNITS; unit++)
        for (const char *const *name = UNITS[unit].names; *name; name++)
            if (ic_same_letters(text, (size_t)length, *name, strlen(*name)))
                return (ic_unit)unit;
    return IC_UNIT_UNKNOWN;
}

ic_unit ic_unit_at_end(const char *name, int *length_before) {
    static const char PARTING[] = " _.-/,([";
    int end = (int)strlen(name);
    end -= end > 0 && strchr(")]", name[end - 1]);
    int start = end;
    while (start > 0 && !strchr(PARTING, name[start - 1]))
        start--;
    const ic_unit unit = ic_unit_named(name + start, end - start);
    while (start > 0 && strchr(PARTING, name[start - 1]))
        start--;
    *length_before = start;
    return start > 0 ? unit : IC_UNIT_UNKNOWN;
}

double ic_unit_size(ic_unit unit) {
    return UNITS[unit].size;
}

void ic_state_angle_units(infocap_sequence *sequence) {
    for (int64_t c = 0; c < sequence->channels; c++) {
        const double turn = ic_turn_of(sequence->kinds[c]);
        if (turn > 0)
            sequence->units[c] = turn == 360 ? IC_UNIT_DEGREE : IC_UNIT_RADIAN;
    }
}

void ic_state_length_unit(infocap_sequence *sequence, ic_unit unit) {
    for (int64_t c = 0; ic_is_length(unit) && c < sequence->channels; c++)
        if (sequence->kinds[c] == INFOCAP_CHANNEL_OTHER)
            sequence->units[c] = unit;
}

infocap_status infocap_sequence_with_units(infocap_context *context,
                                           const infocap_sequence *sequence,
                                           const char *const *units, int64_t count,
                                           infocap_sequence **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, sequence);
    IC_REQUIRE_ARRAY(context, units, count);
    IC_REQUIRE(context, count == 1 || count == sequence->channels,
               "%" PRId64 " units were given for %" PRId64 " channels", count, sequence->channels);
    IC_OWNED infocap_sequence *copy = NULL;
    IC_TRY(ic_sequence_copy(context, sequence, NULL, sequence->channels, &copy));
    for (int64_t c = 0; c < copy->channels; c++) {
        const char *name = units[count == 1 ? 0 : c];
        IC_REQUIRE(context, name, "the unit of channel %" PRId64 " is NULL", c + 1);
        copy->units[c] = ic_unit_named(name, (int64_t)strlen(name));
        IC_REQUIRE(
            context, copy->units[c] || !*name,
            "\"%s\" is no unit; those are um, mm, cm, dm, m, in, ft, deg, rad, and \"\" if it "
            "is unknown",
            name);
    }
    *out = IC_TAKE(copy);
    return INFOCAP_OK;
}
