#include "io/write_file.h"

#include "platform/platform.h"

#include <errno.h>

enum {
    MOST_TEMPORARY_NAMES = 100
};

static infocap_status cannot_write(infocap_context *context, const char *path) {
    const infocap_status status = errno == ENOMEM ? INFOCAP_ERROR_MEMORY : INFOCAP_ERROR_FILE;
    return IC_FAIL(context, status, "cannot write %s: %s", path, ic_system_error().text);
}

static infocap_status write_and_close(infocap_context *context, ic_file_content content,
                                      FILE *stream, const char *path) {
    if (!stream)
        return cannot_write(context, path);
    const infocap_status status = content.put(context, content.source, stream);
    const bool failed = ferror(stream);
    return fclose(stream) != 0 || failed ? cannot_write(context, path) : status;
}

static infocap_status replace(infocap_context *context, ic_file_content content, const char *path,
                              bool exists) {
    IC_SCRATCH(context, scratch);
    const char *temporary = NULL;
    FILE *stream = NULL;
    for (int attempt = 0; !stream; attempt++) {
        temporary = IC_OR_RETURN(ic_text(context, scratch, "%s.%d.part", path, attempt));
        stream = ic_create_file(temporary, exists ? path : NULL);
        if (!stream && (errno != EEXIST || attempt == MOST_TEMPORARY_NAMES))
            return cannot_write(context, path);
    }
    infocap_status status = write_and_close(context, content, stream, path);
    if (status == INFOCAP_OK && !ic_move_file(temporary, path))
        status = cannot_write(context, path);
    if (status != INFOCAP_OK)
        ic_remove_file(temporary);
    return status;
}

infocap_status ic_write_file(infocap_context *context, ic_file_content content, const char *path) {
    char target[IC_PATH_SIZE]; /* a link stays one */
    switch (ic_examine_output(path, target)) {
    case IC_OUTPUT_NEW:
        return replace(context, content, path, false);
    case IC_OUTPUT_FILE:
        return replace(context, content, target, true);
    case IC_OUTPUT_STREAM:
        return write_and_close(context, content, ic_append_to(path), path);
    default:
        return cannot_write(context, path);
    }
}
