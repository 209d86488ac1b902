/* Ranks the score of a set among those of surrogate sets, in which every take moves in its own
 * manner but at random. */
#ifndef IC_JOINT_TEST_H
#define IC_JOINT_TEST_H

#include "throughput/joint/joint.h"

/* Sets the result's p and surrogates. `counted` flags the channels that the score is of. */
infocap_status ic_joint_test(infocap_context *context, ic_arena *arena,
                             const ic_joint_request *request, const ic_ensemble *set,
                             const bool *counted, ic_joint_result *result);

#endif
