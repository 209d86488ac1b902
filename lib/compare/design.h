/* Who gave which level, and each person's value there. */
#ifndef IC_COMPARE_DESIGN_H
#define IC_COMPARE_DESIGN_H

#include "compare/settings.h"
#include "table/table.h"

typedef struct {
    int64_t part; /* rises with the labels of `by` */
    int32_t level, person;
    int64_t row;
} ic_entry;

typedef struct {
    const infocap_compare_settings *settings;
    const infocap_table *table;
    ic_factor factor, person;
    ic_factor *by;
    ic_entry *entries; /* one for each row, by part, level and person */
    bool paired;
} ic_design;

/* `person` may be NULL. */
infocap_status ic_find_design(infocap_context *context, ic_arena *arena,
                              const infocap_compare_settings *settings, const infocap_table *table,
                              const char *factor, const char *person, ic_design *design);

/* A person at a level. */
typedef struct {
    ic_entry first;
    int64_t rows; /* that were averaged */
} ic_person_level;

/* In the order of the entries. If the design is paired, a part's levels have the same people. */
typedef struct {
    ic_person_level *items;
    double *values;
    int64_t count;
} ic_person_means;

infocap_status ic_average_people(infocap_context *context, ic_arena *arena, const ic_design *design,
                                 const char *value, ic_notices *notices, ic_person_means *means);

/* Such as ` with device "kinect"`, or "" if the table is not parted. */
ic_row_name ic_name_part(const ic_design *design, int64_t row);

#endif
