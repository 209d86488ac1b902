/* Forward kinematics. */
#include "sequence/skeleton.h"

#include "sequence/tidy.h"
#include "sequence/times.h"

enum {
    /* Joints without channels cost a file nothing per frame, but would cost us memory. */
    MOST_JOINTS_PER_CHANNEL = 64
};

typedef struct {
    double position[3];
    ic_rotation rotation;
} pose;

void ic_rotation_turn(ic_rotation *rotation, int axis, double radians) {
    const double cosine = cos(radians);
    const double sine = sin(radians);
    double *first = rotation->axes[(axis + 1) % 3];
    double *second = rotation->axes[(axis + 2) % 3];
    for (int i = 0; i < 3; i++) {
        const double turned = cosine * first[i] + sine * second[i];
        second[i] = cosine * second[i] - sine * first[i];
        first[i] = turned;
    }
}

/* A part that is 0 adds nothing, even under a rotation that is missing. */
static void add_rotated(const ic_rotation *rotation, const double *vector, double *sum) {
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; vector[axis] != 0 && i < 3; i++)
            sum[i] += vector[axis] * rotation->axes[axis][i];
}

static ic_rotation compose(const ic_rotation *outer, const ic_rotation *inner) {
    ic_rotation product = {0};
    for (int axis = 0; axis < 3; axis++)
        add_rotated(outer, inner->axes[axis], product.axes[axis]);
    return product;
}

static ic_rotation invert(const ic_rotation *rotation) {
    ic_rotation inverse;
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 3; i++)
            inverse.axes[axis][i] = rotation->axes[i][axis];
    return inverse;
}

infocap_status ic_skeleton_add(infocap_context *context, ic_arena *arena, const char *path,
                               ic_skeleton *skeleton, const char *name, int64_t parent) {
    int depth = 1;
    for (int64_t above = parent; above >= 0; above = skeleton->joints[above].parent)
        depth++;
    if (skeleton->count == IC_MAX_JOINTS || depth > IC_MAX_DEPTH)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "%s: the skeleton is past the limit of %d joints, nested %d deep", path,
                       IC_MAX_JOINTS, IC_MAX_DEPTH);
    IC_TRY(IC_RESERVE(context, arena, skeleton->joints, skeleton->capacity, skeleton->count + 1));
    skeleton->joints[skeleton->count++] = (ic_joint){.name = name, .parent = parent};
    return INFOCAP_OK;
}

bool ic_channel_is_fixed(const infocap_sequence *take, int64_t channel) {
    for (int64_t t = 1; t < take->frames; t++)
        if (take->values[t * take->channels + channel] != take->values[channel])
            return false;
    return true;
}

static pose place(const ic_joint *joint, const pose *parent, const infocap_sequence *angles,
                  const double *frame) {
    pose placed = *parent;
    double offset[3];
    memcpy(offset, joint->offset, sizeof offset);
    if (joint->has_basis)
        placed.rotation = compose(&parent->rotation, &joint->basis);
    for (int i = 0; i < joint->freedom_count; i++) {
        const ic_freedom freedom = joint->freedoms[i];
        const int64_t channel = joint->channels[i];
        if (ic_is_turn(freedom))
            ic_rotation_turn(&placed.rotation, (int)freedom % 3,
                             frame[channel] * (2 * M_PI / ic_full_turn(angles->kinds[channel])));
        else if (freedom != IC_FREEDOM_OTHER)
            offset[freedom] = frame[channel];
    }
    if (joint->has_basis) {
        const ic_rotation back = invert(&joint->basis);
        placed.rotation = compose(&placed.rotation, &back);
    }
    add_rotated(&parent->rotation, offset, placed.position);
    add_rotated(&placed.rotation, joint->tip, placed.position);
    return placed;
}

static bool is_still(const ic_joint *joint, const infocap_sequence *angles) {
    for (int i = 0; i < joint->freedom_count; i++)
        if (!ic_channel_is_fixed(angles, joint->channels[i]))
            return false;
    return true;
}

/* Each joint's root is the first joint above it that moves, since many rigs hang the hips from a
 * fixed reference. Until one moves, a joint is its own root. */
static void find_roots(const ic_skeleton *skeleton, const infocap_sequence *angles, int64_t *roots,
                       bool *moves) {
    for (int64_t j = 0; j < skeleton->count; j++) {
        const int64_t parent = skeleton->joints[j].parent;
        const bool carried = parent >= 0 && moves[parent];
        moves[j] = carried || !is_still(&skeleton->joints[j], angles);
        roots[j] = carried ? roots[parent] : j;
    }
}

static infocap_status new_positions(infocap_context *context, const ic_skeleton *skeleton,
                                    const infocap_sequence *angles, infocap_sequence **out) {
    if (skeleton->count > MOST_JOINTS_PER_CHANNEL * angles->channels)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT,
                       "the skeleton is past the limit of %d joints for each channel of motion",
                       MOST_JOINTS_PER_CHANNEL);
    IC_TRY(ic_sequence_new(context, angles->frames, 3 * skeleton->count, out));
    infocap_sequence *take = *out;
    take->rate = angles->rate;
    take->lead_in = angles->lead_in;
    take->names = IC_TRY_ARRAY(context, &take->memory, const char *, take->channels);
    for (int64_t c = 0; c < take->channels; c++) {
        take->names[c] = IC_OR_RETURN(
            ic_text(context, &take->memory, "%s.%c", skeleton->joints[c / 3].name, "xyz"[c % 3]));
    }
    IC_TRY(ic_sequence_store_times(context, take, angles->times));
    return ic_notices_append(context, &take->memory, &take->notices, &angles->notices);
}

static void write_position(const pose *joint, const pose *origin, bool along_origin, double *out) {
    double away[3];
    for (int i = 0; i < 3; i++)
        away[i] = joint->position[i] - origin->position[i];
    for (int i = 0; i < 3; i++) {
        const double *axis = origin->rotation.axes[i];
        out[i] = along_origin ? axis[0] * away[0] + axis[1] * away[1] + axis[2] * away[2] : away[i];
    }
}

infocap_status ic_skeleton_positions(infocap_context *context, const ic_skeleton *skeleton,
                                     const infocap_sequence *angles, bool from_root,
                                     bool along_root, infocap_sequence **out) {
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(new_positions(context, skeleton, angles, &take));
    IC_SCRATCH(context, scratch);
    pose *poses = IC_TRY_ARRAY(context, scratch, pose, skeleton->count);
    int64_t *roots = IC_TRY_ARRAY(context, scratch, int64_t, skeleton->count);
    bool *moves = IC_TRY_ARRAY(context, scratch, bool, skeleton->count);
    find_roots(skeleton, angles, roots, moves);
    const pose world = {{0}, IC_NO_ROTATION};
    for (int64_t t = 0; t < take->frames; t++) {
        IC_TRY(ic_progress(context, (double)t / (double)take->frames));
        for (int64_t j = 0; j < skeleton->count; j++) {
            const ic_joint *joint = &skeleton->joints[j];
            poses[j] = place(joint, joint->parent < 0 ? &world : &poses[joint->parent], angles,
                             angles->values + t * angles->channels);
            write_position(&poses[j], from_root ? &poses[roots[j]] : &world, along_root,
                           take->values + t * take->channels + 3 * j);
        }
    }
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}
