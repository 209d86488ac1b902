#include "sequence/rotation.h"

/* The names of a rotation's parts differ in one letter or digit, which the later name may spell
 * out, as quat_real does after quat_i. */
static bool are_parts(const infocap_sequence *take, int64_t first, int64_t other) {
    if (!take->names)
        return true;
    const char *a = take->names[first];
    const char *b = take->names[other];
    const size_t length = strcspn(a, "#"); /* less the number of a repeated name */
    const size_t other_length = strcspn(b, "#");
    size_t at = 0;
    while (at + 1 < length && a[at] == b[at])
        at++;
    const size_t rest = length - at - (length > 0);
    return other_length >= length && memcmp(a + length - rest, b + other_length - rest, rest) == 0;
}

ic_rotation_span ic_rotation_at(const infocap_sequence *take, const infocap_channel_kind *kinds,
                                int64_t channel) {
    ic_rotation_span span = {kinds[channel], 1};
    const bool is_axis = ic_is_axis_angle(span.kind);
    const int most = span.kind == INFOCAP_CHANNEL_QUATERNION ? 4 : is_axis ? 3 : 1;
    /* Names that follow no pattern say nothing of where a rotation ends. */
    bool patterned = false;
    for (; span.parts < most; span.parts++) {
        const int64_t next = channel + span.parts;
        if (next == take->channels || kinds[next] != span.kind ||
            (patterned && !are_parts(take, channel, next)))
            break;
        patterned |= span.parts == 1 && are_parts(take, channel, next);
    }
    span.kind = is_axis && span.parts < most ? INFOCAP_CHANNEL_OTHER : span.kind;
    return span;
}

static double dot(const double *a, const double *b, int parts) {
    double sum = 0;
    for (int i = 0; i < parts; i++)
        sum += a[i] * b[i];
    return sum;
}

bool ic_write_near(ic_rotation_span span, const double *target, double *value) {
    if (span.kind == INFOCAP_CHANNEL_QUATERNION) {
        const bool opposed = dot(target, value, span.parts) < 0;
        for (int i = 0; opposed && i < span.parts; i++)
            value[i] = -value[i];
        return opposed;
    }
    /* A plain angle has one axis. No rotation at all has any, so it takes the target's. */
    double axis[IC_MOST_ROTATION_PARTS] = {1};
    const double *along = dot(value, value, span.parts) > 0 ? value : target;
    const double length = sqrt(dot(along, along, span.parts));
    for (int i = 0; span.parts > 1 && i < span.parts; i++)
        axis[i] = along[i] / length;
    const double turn = ic_turn_of(span.kind);
    const double turns =
        round((dot(target, axis, span.parts) - dot(value, axis, span.parts)) / turn);
    if (turns == 0 || !isfinite(turns))
        return false;
    for (int i = 0; i < span.parts; i++)
        value[i] += turns * turn * axis[i];
    return true;
}

bool ic_names_rotation(const infocap_sequence *take, int64_t channel) {
    if (!take->names || channel + 3 > take->channels)
        return false;
    const char *const *names = take->names + channel;
    size_t at = 0;
    while (names[0][at] && names[0][at] == names[1][at])
        at++;
    for (int i = 0; i < 3; i++)
        if (at == 0 || strncmp(names[i], names[0], at) != 0 ||
            (names[i][at] != 'x' + i && names[i][at] != 'X' + i) ||
            strcmp(names[i] + at + 1, names[0] + at + 1) != 0)
            return false;
    return strchr("rR", names[0][at - 1 - (at > 1 && strchr("_. ", names[0][at - 1]))]) != NULL;
}

ic_rotation_gap ic_rotation_gap_of(infocap_channel_kind kind, const double *a, const double *b) {
    double near[IC_MOST_ROTATION_PARTS] = {b[0], b[1], b[2]};
    ic_write_near((ic_rotation_span){kind, 3}, a, near);
    ic_rotation_gap squares = {0};
    for (int i = 0; i < 3; i++) {
        squares.as_written += pow(b[i] - a[i], 2);
        squares.as_axis += pow(near[i] - a[i], 2);
        squares.as_euler += pow(remainder(b[i] - a[i], ic_turn_of(kind)), 2);
    }
    return (ic_rotation_gap){sqrt(squares.as_written), sqrt(squares.as_axis),
                             sqrt(squares.as_euler)};
}
