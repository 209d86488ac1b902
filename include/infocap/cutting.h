/* Cutting a long recording into takes: its cycles, the matches of a movement, or at events. */
#ifndef INFOCAP_CUTTING_H
#define INFOCAP_CUTTING_H

#include <infocap/table.h>

/* Stretches of one recording. Each runs from a start frame up to, but without, a stop frame. */
typedef struct infocap_cuts infocap_cuts;

/* Labelled moments or spans, in seconds from a recording's first frame. */
typedef struct infocap_events infocap_events;

/* Events at given times, in any order. `ends` and `labels` may be NULL, and an end NaN. With the
 * `duration` of their recording, one of another duration is refused; 0 leaves that open. */
INFOCAP_API infocap_status infocap_events_new(infocap_context *context, const double *times,
                                              const double *ends, const char *const *labels,
                                              int64_t count, double duration, infocap_events **out);

/* The events of a C3D file. A label includes its context, as in "Left Foot Strike". Of the reader,
 * which may be NULL, the encoding applies. */
INFOCAP_API infocap_status infocap_events_read(infocap_context *context,
                                               const infocap_reader *reader, const char *path,
                                               infocap_events **out);

/* A "rise" or a "fall" wherever a channel crosses a level and goes on a quarter of the way to its
 * median on that side. `channel` is a pattern that matches one. */
INFOCAP_API infocap_status infocap_events_find_crossings(infocap_context *context,
                                                         const infocap_sequence *recording,
                                                         const char *channel, double level,
                                                         infocap_events **out);

/* An event for each run of one label in a column that has a row for each frame. A run of one frame
 * is an instant, and rows without a label make no event. */
INFOCAP_API infocap_status infocap_events_from_labels(infocap_context *context,
                                                      const infocap_sequence *recording,
                                                      const infocap_table *table,
                                                      const char *column, infocap_events **out);

/* The recording without any channel that steps with those labels. Cut this one, since labels that
 * step alike in every stretch would count as movement. */
INFOCAP_API infocap_status infocap_sequence_without_labels(infocap_context *context,
                                                           const infocap_sequence *recording,
                                                           const infocap_table *table,
                                                           const char *column,
                                                           infocap_sequence **out);

/* Frees events. */
INFOCAP_API void infocap_events_free(infocap_events *events);

/* The table of `events`, with `time`, `end` and `label`, and the `duration` of their recording. */
INFOCAP_API infocap_status infocap_events_report(infocap_context *context,
                                                 const infocap_events *events,
                                                 infocap_report **out);

/* Finds the cycles of a recording, in order, and leaves out pauses and cycles that are unlike the
 * rest, such as turns. With an `example` of one cycle they begin where it does; with NULL the
 * period and the place to cut are found too. Fails with INFOCAP_ERROR_DATA if nothing repeats. */
INFOCAP_API infocap_status infocap_cuts_find_cycles(infocap_context *context,
                                                    const infocap_sequence *recording,
                                                    const infocap_sequence *example,
                                                    infocap_cuts **out);

/* Finds the stretches that are most like `query`, at half to twice its tempo. Each is the best
 * that overlaps no earlier one. Its cost is 0 for a copy, and 1 for holding the query's mean pose.
 * The search ends after `count` matches or above `max_cost`. Either may be -1 for no such limit; if
 * both are, it ends above a cost of 0.5. There may be no match. */
INFOCAP_API infocap_status infocap_cuts_search(infocap_context *context,
                                               const infocap_sequence *query,
                                               const infocap_sequence *recording, int64_t count,
                                               double max_cost, infocap_cuts **out);

/* Cuts at the events with a `label`, or at all if that is NULL. A stretch runs to the next event
 * labelled `until`, with `before` and `after` as margins in seconds. If `until` is NULL, it lies
 * around its event; without margins it lasts as the event does, or runs to the next such event.
 * Cuts fall on the nearest frame. A stretch that passes the recording's ends is left out. */
INFOCAP_API infocap_status infocap_cuts_at_events(infocap_context *context,
                                                  const infocap_sequence *recording,
                                                  const infocap_events *events, const char *label,
                                                  const char *until, double before, double after,
                                                  infocap_cuts **out);

/* Frees a result. */
INFOCAP_API void infocap_cuts_free(infocap_cuts *cuts);

/* The number of stretches. */
INFOCAP_API int64_t infocap_cuts_count(const infocap_cuts *cuts);

/* The first frame of a stretch, or -1 if there is no such stretch. */
INFOCAP_API int64_t infocap_cuts_start(const infocap_cuts *cuts, int64_t index);

/* The frame after the last of a stretch, or -1 if there is no such stretch. */
INFOCAP_API int64_t infocap_cuts_stop(const infocap_cuts *cuts, int64_t index);

/* The share of the recording's frames that lie in no stretch, from 0 to 1. */
INFOCAP_API double infocap_cuts_left_out(const infocap_cuts *cuts);

/* One stretch as a take. `recording` is the one that was cut, or another with as many frames, such
 * as the same with other channels. */
INFOCAP_API infocap_status infocap_cuts_take(infocap_context *context, const infocap_cuts *cuts,
                                             const infocap_sequence *recording, int64_t index,
                                             infocap_sequence **out);

/* The table of stretches, their median length, what was left out, notices and settings. */
INFOCAP_API infocap_status infocap_cuts_report(infocap_context *context, const infocap_cuts *cuts,
                                               infocap_report **out);

#endif
