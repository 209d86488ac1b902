# The c_ functions call the library; tools/generate.R writes them at installation. They run within
# in_scope(), which frees their handles however it is left, so results are plain values.

in_scope <- function(code) {
  depth <- sys.nframe()
  on.exit(.C(C_scope_close, depth))
  if (.C(C_scope_open, depth, 0L)[[2L]]) raise("memory", "out of memory")
  code
}

as_result <- function(report, kind) {
  for (i in seq_along(report)) { # which is quicker than vapply, for the thousands of a study
    if (is.object(report[[i]]) && is.data.frame(report[[i]])) {
      report[[i]] <- guard_table(report[[i]])
    }
  }
  oldClass(report) <- result_classes[[kind]]
  report
}

raise <- function(kind, message, settings = character()) {
  classes <- c(sprintf("infocap_%s_error", kind), "infocap_error")
  stop(errorCondition(printable(message), settings = settings, class = classes))
}

fail_with <- function(status) {
  raise(names(statuses)[match(status, statuses)], c_context_message(),
        strsplit(c_context_settings(), " ")[[1]])
}

refuse <- function(format, ...) raise("argument", sprintf(format, ...))

library_info <- function() {
  in_scope(list(
    version = c_version(),
    vector_level = names(which(enums$vector_level == c_context_vector_level())),
    formats = vapply(setdiff(names(enums$format), "auto"), c_format_name, "", USE.NAMES = FALSE)
  ))
}

.onLoad <- function(libname, pkgname) {
  if (c_version_number() < built_for_version) {
    stop("libinfocap ", c_version(), " is older than the one that this package was built for")
  }
}
