#ifndef IC_KERNELS_PATH_COST_H
#define IC_KERNELS_PATH_COST_H

#include "align/path.h"
#include "core/cpu.h"

/* The squared distances along a path, plus `penalty` for each step that is not diagonal. */
typedef double ic_path_cost_kernel(ic_path path, ic_matrix x, ic_matrix y, double penalty);

IC_DECLARE_KERNEL(ic_path_cost_kernel, ic_path_cost);

#endif
