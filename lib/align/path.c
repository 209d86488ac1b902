#include "align/path.h"

infocap_status ic_path_uniform(infocap_context *context, ic_arena *arena, int64_t x_frames,
                               int64_t y_frames, ic_path *path) {
    path->count = ic_max(x_frames, y_frames);
    path->steps = IC_TRY_RAW(context, arena, ic_step, path->count);
    const int64_t span = ic_max(path->count - 1, 1);
    for (int64_t i = 0; i < path->count; i++)
        path->steps[i] = (ic_step){(i * (x_frames - 1) + span / 2) / span,
                                   (i * (y_frames - 1) + span / 2) / span};
    return INFOCAP_OK;
}

infocap_status ic_path_after(infocap_context *context, ic_arena *arena, ic_path path,
                             ic_step origin, ic_path *shifted) {
    *shifted = (ic_path){IC_TRY_RAW(context, arena, ic_step, path.count), 0};
    for (int64_t i = 0; i < path.count; i++) {
        const ic_step step = {path.steps[i].x - origin.x, path.steps[i].y - origin.y};
        if (step.x >= 0 && step.y >= 0)
            shifted->steps[shifted->count++] = step;
    }
    return INFOCAP_OK;
}

void ic_path_swap(ic_path path) {
    for (int64_t i = 0; i < path.count; i++)
        path.steps[i] = (ic_step){path.steps[i].y, path.steps[i].x};
}

bool ic_path_equal(ic_path a, ic_path b) {
    return a.count == b.count && memcmp(a.steps, b.steps, (size_t)a.count * sizeof *a.steps) == 0;
}

void ic_path_partners(ic_path path, int64_t *partners) {
    for (int64_t i = path.count - 1; i >= 0; i--)
        partners[path.steps[i].x] = path.steps[i].y;
}
