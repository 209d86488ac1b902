/* The units that a file or a caller can state for a channel. */
#ifndef IC_UNITS_H
#define IC_UNITS_H

#include <infocap/sequence.h>

typedef enum {
    IC_UNIT_UNKNOWN,
    IC_UNIT_DEGREE,
    IC_UNIT_RADIAN,
    IC_UNIT_MICROMETRE, /* lengths from here on */
    IC_UNIT_MILLIMETRE,
    IC_UNIT_CENTIMETRE,
    IC_UNIT_DECIMETRE,
    IC_UNIT_METRE,
    IC_UNIT_INCH,
    IC_UNIT_FOOT,
    IC_UNITS
} ic_unit;

/* Such as "mm"; "" if it is unknown. */
const char *ic_unit_name(ic_unit unit);

/* The unit that `length` bytes name, in any case and usual spelling. */
ic_unit ic_unit_named(const char *text, int64_t length);

/* The unit that the last of a name's words spells, as in "x (mm)" or x_mm. */
ic_unit ic_unit_at_end(const char *name, int *length_before);

/* In micrometres or degrees. */
double ic_unit_size(ic_unit unit);

static inline int ic_is_length(ic_unit unit) {
    return unit >= IC_UNIT_MICROMETRE;
}

/* Gives each angle the unit that its kind implies, for kinds that were stated and not guessed. */
void ic_state_angle_units(infocap_sequence *sequence);

/* Gives this unit, if it is a length, to each channel that is no rotation. */
void ic_state_length_unit(infocap_sequence *sequence, ic_unit unit);

#endif
