/* The reading settings, and what each format provides. */
#ifndef IC_READER_H
#define IC_READER_H

#include "io/text/lines.h"
#include "sequence/gaps.h"
#include "sequence/match.h"

#include <infocap/read.h>

struct infocap_reader {
    ic_arena memory;
    infocap_format format;
    double rate;                        /* 0 if not given */
    double forced_rate;                 /* 0 if not given */
    const char *encoding;               /* NULL for UTF-8 */
    char decimal_mark;                  /* 0 if not given */
    double time_unit;                   /* 0 if not given */
    struct ic_log_options *log_options; /* for trial logs; NULL for the defaults */
    const char *skeleton;               /* an ASF file, or NULL */
    infocap_positions positions;
    infocap_empty_rows empty_rows;
    bool keep_wraps, keep_pose, analog, ignore_frame_numbers;
    double min_confidence; /* 0 if not given */
    int64_t clock;         /* counting the columns of time from 1; 0 if not given */
};

/* What files of a format can have. */
enum {
    IC_HAS_JOINTS = 1,
    IC_HAS_CELLS = 2,
    IC_HAS_CONFIDENCES = 4,
    IC_HAS_CLOCKS = 8, /* more than one */
    IC_HAS_ANALOG = 16
};

/* Refuses settings that can mean nothing for a take which `has` only these things. */
infocap_status ic_check_take_options(infocap_context *context, const infocap_reader *reader,
                                     const char *path, unsigned has);

/* The reader itself, or the defaults for NULL. */
const infocap_reader *ic_reader_or_default(const infocap_reader *reader);

/* The rate that the caller has named, or 0. */
static inline double ic_given_rate(const infocap_reader *reader) {
    return reader->forced_rate > 0 ? reader->forced_rate : reader->rate;
}

/* Loads a file and decodes it with the reader's encoding. */
infocap_status ic_load_text(infocap_context *context, ic_arena *arena, const infocap_reader *reader,
                            const char *path, ic_file *file);

/* Whether a table that starts with this heading would pass for another format. */
bool ic_opens_format(const char *heading);

typedef bool ic_recognise_fn(const ic_file *file);

/* Sets the values, names, kinds, notices and any stored rate. The caller adds the source and the
 * format, makes the names distinct, and applies the reader's rate. `reader` is never NULL. */
typedef infocap_status ic_read_fn(infocap_context *context, const infocap_reader *reader,
                                  const ic_file *file, infocap_sequence **out);

/* One file each, listed in takes/read.c. */
ic_recognise_fn ic_is_amc, ic_is_bvh, ic_is_c3d;
ic_read_fn ic_read_amc, ic_read_bvh, ic_read_c3d;

ic_recognise_fn ic_is_trc, ic_is_mot, ic_is_motive, ic_is_vicon, ic_is_qualisys, ic_is_deeplabcut;
ic_read_fn ic_read_plain, ic_read_trc, ic_read_mot, ic_read_motive, ic_read_vicon, ic_read_qualisys,
    ic_read_deeplabcut;

/* Makes the names distinct, applies the reader's rate, unwraps, and finds any pose or glitch. */
infocap_status ic_finish_take(infocap_context *context, const infocap_reader *reader,
                              infocap_sequence *sequence);

/* Adds a notice if a header's count of `things` (negative if absent) is not what the data holds. */
infocap_status ic_notice_count(infocap_context *context, infocap_sequence *sequence,
                               const char *things, int64_t declared, int64_t found);

#endif
