#include "sequence/reconcile.h"

#include "sequence/rotation.h"

enum {
    COMPARED_FRAMES = 33,
    LEAST_CLOSING = 6 /* a turn, to within 60 degrees */
};

typedef struct {
    infocap_context *context;
    ic_take x, *y;
    const int64_t *partners;
    infocap_sequence *copy;      /* of y, once it has to change */
    infocap_channel_kind *kinds; /* that both can have, in the order of x */
    bool *marks;                 /* in the order of y */
} job;

/* A frame of x and one of y that show about the same pose. */
typedef struct {
    int64_t x, y;
} anchor;

static int64_t partner_of(const job *work, int64_t channel) {
    return work->partners ? work->partners[channel] : channel;
}

static int64_t stated_facts(const infocap_sequence *take) {
    int64_t count = 0;
    for (int64_t c = 0; c < take->channels; c++)
        count += (take->units[c] != IC_UNIT_UNKNOWN) +
                 (take->kinds[c] != INFOCAP_CHANNEL_OTHER || ic_names_rotation(take, c));
    return count;
}

static infocap_status make_copy(job *work) {
    if (work->copy)
        return INFOCAP_OK;
    const infocap_sequence *y = work->y->sequence;
    IC_TRY(ic_sequence_copy(work->context, y, NULL, y->channels, &work->copy));
    work->y->sequence = work->copy;
    return INFOCAP_OK;
}

static infocap_status note_changes(job *work, const char *what) {
    const size_t channels = (size_t)work->x.sequence->channels;
    if (memchr(work->marks, true, channels))
        IC_TRY(ic_note_channels(work->context, work->copy, work->copy, work->marks,
                                "to match take %s, %s", work->x.role, what));
    memset(work->marks, false, channels);
    return INFOCAP_OK;
}

static infocap_status convert_channel(job *work, int64_t c) {
    const infocap_sequence *x = work->x.sequence;
    const int64_t own = partner_of(work, c);
    const ic_unit to = x->units[c];
    const ic_unit from = work->y->sequence->units[own];
    if (!to || !from || to == from)
        return INFOCAP_OK;
    if (ic_is_length(to) != ic_is_length(from))
        return IC_FAIL(work->context, INFOCAP_ERROR_MISMATCH, "%s is in %s in %s, but in %s in %s",
                       ic_channel_label(x, c).text, ic_unit_name(to),
                       ic_take_label(x, work->x.role).text, ic_unit_name(from),
                       ic_take_label(work->y->sequence, work->y->role).text);
    IC_TRY(make_copy(work));
    infocap_sequence *y = work->copy;
    const double factor = ic_unit_size(from) / ic_unit_size(to);
    IC_FOR (work->context, t, y->frames, 1)
        y->values[t * y->channels + own] *= factor;
    if (x->names && y->names) /* which may state the unit */
        y->names[own] = IC_OR_RETURN(ic_copy_text(work->context, &y->memory, x->names[c]));
    y->units[own] = to;
    y->kinds[own] = x->kinds[c];
    work->marks[own] = true;
    return INFOCAP_OK;
}

/* Writes a rotation of y as it is nearest to that of x, and says whether that changes it. `misfit`
 * gains their squared distance, in turns. */
static bool compare(const job *work, int64_t first, ic_rotation_span span, anchor at, double *value,
                    double *misfit) {
    const infocap_sequence *y = work->y->sequence;
    const double *target = work->x.sequence->values + at.x * y->channels + first;
    for (int i = 0; i < span.parts; i++)
        value[i] = y->values[at.y * y->channels + partner_of(work, first + i)];
    const bool changed = ic_write_near(span, target, value);
    const double turn = span.kind == INFOCAP_CHANNEL_QUATERNION ? M_PI : ic_turn_of(span.kind);
    for (int i = 0; i < span.parts; i++)
        *misfit += (value[i] - target[i]) * (value[i] - target[i]) / (turn * turn);
    return changed;
}

/* The frame of y whose rotations are most like those with which x starts. */
static infocap_status find_start(const job *work, anchor *best) {
    const infocap_sequence *x = work->x.sequence;
    const infocap_sequence *y = work->y->sequence;
    IC_SCRATCH(work->context, scratch);
    double *misfits = IC_TRY_ARRAY(work->context, scratch, double, y->frames);
    double value[IC_MOST_ROTATION_PARTS];
    for (int64_t c = 0; c < x->channels;) {
        const ic_rotation_span span = ic_rotation_at(x, work->kinds, c);
        IC_FOR (work->context, t, span.kind ? y->frames : 0, 1)
            compare(work, c, span, (anchor){x->lead_in, t}, value, &misfits[t]);
        c += span.parts;
    }
    *best = (anchor){x->lead_in, y->lead_in};
    IC_FOR (work->context, t, y->frames, 1)
        best->y = t > y->lead_in && misfits[t] < misfits[best->y] ? t : best->y;
    return INFOCAP_OK;
}

static int64_t frame_at(const infocap_sequence *take, int64_t sample) {
    return take->lead_in + (take->frames - take->lead_in - 1) * sample / (COMPARED_FRAMES - 1);
}

/* Whether most frames at like times write a rotation in different ways; `best` is the closest. */
static bool mostly_differs(const job *work, int64_t first, ic_rotation_span span, anchor *best) {
    int differing = 0;
    double least = INFINITY;
    for (int64_t sample = 0; sample < COMPARED_FRAMES; sample++) {
        const anchor at = {frame_at(work->x.sequence, sample), frame_at(work->y->sequence, sample)};
        double value[IC_MOST_ROTATION_PARTS];
        double misfit = 0;
        if (!compare(work, first, span, at, value, &misfit))
            continue;
        differing++;
        *best = misfit < least ? at : *best;
        least = fmin(least, misfit);
    }
    return 2 * differing > COMPARED_FRAMES && isfinite(least);
}

/* Gives all frames the sign or the turns that frame `from` needs to become `value`. */
static infocap_status shift_all(job *work, int64_t first, ic_rotation_span span, int64_t from,
                                const double *value) {
    infocap_sequence *y = work->copy;
    for (int i = 0; i < span.parts; i++) {
        double *column = y->values + partner_of(work, first + i);
        const double turn = ic_turn_of(span.kind);
        const double sign = turn > 0 ? 1 : -1;
        const double shift =
            turn > 0 ? turn * round((value[i] - column[from * y->channels]) / turn) : 0;
        IC_FOR (work->context, t, y->frames, 1)
            column[t * y->channels] = sign * column[t * y->channels] + shift;
    }
    return INFOCAP_OK;
}

/* An axis moves, so its turns are carried from frame to frame, forwards or backwards. */
static infocap_status follow_axis(job *work, int64_t first, ic_rotation_span span, int64_t from,
                                  int step, const double *start) {
    infocap_sequence *y = work->copy;
    double before[IC_MOST_ROTATION_PARTS];
    memcpy(before, start, sizeof before);
    IC_FOR (work->context, done, step > 0 ? y->frames - from : from - y->lead_in + 1, 1) {
        double *frame = y->values + (from + step * done) * y->channels;
        double value[IC_MOST_ROTATION_PARTS] = {0};
        for (int i = 0; i < span.parts; i++)
            value[i] = frame[partner_of(work, first + i)];
        ic_write_near(span, before, value);
        for (int i = 0; i < span.parts; i++)
            frame[partner_of(work, first + i)] = before[i] = value[i];
    }
    return INFOCAP_OK;
}

static infocap_status rewrite(job *work, int64_t first, ic_rotation_span span, anchor at) {
    double value[IC_MOST_ROTATION_PARTS] = {0};
    double misfit = 0;
    if (!compare(work, first, span, at, value, &misfit))
        return INFOCAP_OK;
    IC_TRY(make_copy(work));
    for (int i = 0; i < span.parts; i++)
        work->marks[partner_of(work, first + i)] = true;
    if (!ic_is_axis_angle(span.kind))
        return shift_all(work, first, span, at.y, value);
    IC_TRY(follow_axis(work, first, span, at.y, 1, value));
    return follow_axis(work, first, span, at.y, -1, value);
}

/* Three channels such as rx, ry and rz show that they are a rotation when the takes lie about a
 * turn apart, and one way to read them closes that gap. */
static infocap_channel_kind kind_by_gap(const job *work, int64_t first, infocap_channel_kind axis,
                                        infocap_channel_kind euler) {
    const infocap_sequence *x = work->x.sequence;
    const infocap_sequence *y = work->y->sequence;
    const double turn = ic_turn_of(axis);
    ic_rotation_gap sum = {0};
    for (int64_t sample = 0; sample < COMPARED_FRAMES; sample++) {
        const double *a = x->values + frame_at(x, sample) * x->channels + first;
        double b[3];
        for (int i = 0; i < 3; i++) {
            b[i] = y->values[frame_at(y, sample) * y->channels + partner_of(work, first + i)];
            if (work->kinds[first + i] || x->units[first + i] ||
                fmax(fabs(a[i]), fabs(b[i])) > turn)
                return INFOCAP_CHANNEL_OTHER;
        }
        const ic_rotation_gap gap = ic_rotation_gap_of(axis, a, b);
        if (isfinite(gap.as_written))
            sum = (ic_rotation_gap){sum.as_written + gap.as_written, sum.as_axis + gap.as_axis,
                                    sum.as_euler + gap.as_euler};
    }
    if (!(LEAST_CLOSING * fmin(sum.as_axis, sum.as_euler) < sum.as_written))
        return INFOCAP_CHANNEL_OTHER;
    return sum.as_axis < sum.as_euler ? axis : euler;
}

static void find_unstated_rotations(job *work) {
    for (int64_t c = 0; c < work->x.sequence->channels; c++) {
        if (!ic_names_rotation(work->x.sequence, c))
            continue;
        infocap_channel_kind kind =
            kind_by_gap(work, c, INFOCAP_CHANNEL_AXIS_RADIANS, INFOCAP_CHANNEL_RADIANS);
        if (!kind)
            kind = kind_by_gap(work, c, INFOCAP_CHANNEL_AXIS_DEGREES, INFOCAP_CHANNEL_DEGREES);
        for (int i = 0; kind && i < 3; i++)
            work->kinds[c + i] = kind;
    }
}

static infocap_status match_rotations(job *work, bool is_excerpt) {
    const infocap_sequence *x = work->x.sequence;
    for (int64_t c = 0; c < x->channels; c++) {
        const infocap_channel_kind a = x->kinds[c];
        const infocap_channel_kind b = work->y->sequence->kinds[partner_of(work, c)];
        work->kinds[c] = a && b && a != b ? INFOCAP_CHANNEL_OTHER : a ? a : b;
    }
    find_unstated_rotations(work);
    anchor at = {0};
    if (is_excerpt)
        IC_TRY(find_start(work, &at));
    for (int64_t c = 0; c < x->channels;) {
        IC_TRY(ic_poll(work->context));
        const ic_rotation_span span = ic_rotation_at(x, work->kinds, c);
        if (span.kind && (is_excerpt || mostly_differs(work, c, span, &at)))
            IC_TRY(rewrite(work, c, span, at));
        c += span.parts;
    }
    return note_changes(work, "rewrote rotations with the other sign or whole turns in");
}

static infocap_status match_all(job *work, bool is_excerpt) {
    for (int64_t c = 0; c < work->x.sequence->channels; c++)
        IC_TRY(convert_channel(work, c));
    IC_TRY(note_changes(work, "converted the unit of"));
    return match_rotations(work, is_excerpt);
}

infocap_status ic_reconcile(infocap_context *context, ic_arena *arena, ic_take x, ic_take *y,
                            const int64_t *partners, bool is_excerpt) {
    if (stated_facts(x.sequence) + stated_facts(y->sequence) == 0)
        return INFOCAP_OK;
    const int64_t channels = x.sequence->channels;
    IC_SCRATCH(context, scratch);
    job work = {context,
                x,
                y,
                partners,
                .kinds = IC_TRY_ARRAY(context, scratch, infocap_channel_kind, channels),
                .marks = IC_TRY_ARRAY(context, scratch, bool, channels)};
    const infocap_status status = match_all(&work, is_excerpt);
    if (work.copy) /* only now, since its notices have taken memory too */
        ic_handle_adopt(arena, work.copy);
    return status;
}

infocap_status ic_reconcile_set(infocap_context *context, ic_arena *arena, ic_take *takes,
                                int64_t count) {
    int64_t model = 0;
    for (int64_t i = 1; i < count; i++)
        model = stated_facts(takes[i].sequence) > stated_facts(takes[model].sequence) ? i : model;
    for (int64_t i = 0; i < count; i++)
        if (i != model)
            IC_TRY(ic_reconcile(context, arena, takes[model], &takes[i], NULL, false));
    return INFOCAP_OK;
}
