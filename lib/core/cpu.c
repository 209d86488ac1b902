#include "core/cpu.h"

#include "core/core.h"
#include "platform/platform.h"

int32_t ic_threads(infocap_context *context) {
    if (context->threads == 0)
        context->threads = (int32_t)ic_min(ic_usable_cores(), context->root->allowed_cores);
    return context->threads;
}
