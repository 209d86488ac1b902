#include "align/kernels/path_cost.h"

#include "platform/vector.h"

/* The lanes are added up only once, at the end of the path. */
double IC_AT_LEVEL(ic_path_cost)(ic_path path, ic_matrix x, ic_matrix y, double penalty) {
    ic_vector lanes = {0};
    double cost = 0;
    for (int64_t i = 0; i < path.count; i++) {
        const ic_step at = path.steps[i];
        const double *a = ic_row(x, at.x), *b = ic_row(y, at.y);
        const bool sideways = i > 0 && (at.x == path.steps[i - 1].x || at.y == path.steps[i - 1].y);
        ic_vector squares = {0};
        int64_t c = 0;
        for (; c + IC_LANES <= x.columns; c += IC_LANES) {
            const ic_vector difference = ic_load(a + c) - ic_load(b + c);
            squares += difference * difference;
        }
        lanes += squares;
        cost += ic_squared_distance(a + c, b + c, x.columns - c) + sideways * penalty;
    }
    for (int lane = 0; lane < IC_LANES; lane++)
        cost += lanes[lane];
    return cost;
}
