# The option NAME calls the library's setter infocap_NOUN_set_NAME, so a new setter needs no code
# here. The table below holds the exceptions: NULL hides a setter, and `all` is every option given.

set_window <- function(aligner, value, all) {
  c_aligner_choose_window(aligner, all[["window"]], all[["window_size"]])
}

set_open_ends <- function(aligner, value, all) {
  c_aligner_set_open_ends(aligner, all[["open_begin"]] %||% FALSE, all[["open_end"]] %||% FALSE)
}

set_time_unit <- function(reader, value, all) {
  (if (is.character(value)) c_reader_choose_time_unit else c_reader_set_time_unit)(reader, value)
}

set_widths <- function(reader, value, all) {
  if (is.null(names(value))) return(c_reader_add_width(reader, NULL, value))
  for (i in seq_along(value)) {
    c_reader_add_width(reader, if (nzchar(names(value)[i])) names(value)[i], value[[i]])
  }
}

# Rows of two positions, from R's counting to the library's.
check_position_pairs <- function(value, name) {
  if (NCOL(value) != 2L) refuse("`%s` must have two columns", name)
  positions <- check_int64s(value, name)
  if (any(positions < 1)) refuse("the positions in `%s` count from 1", name)
  matrix(positions - 1, ncol = 2L, byrow = TRUE)
}

special_options <- list(
  context = list(
    progress = function(none, value, all) .C(C_scope_show_progress, check_flag(value, "progress"))
  ),
  aligner = list(
    channels = NULL, open_ends = NULL,
    align_on = function(aligner, value, all) c_aligner_set_channels(aligner, as_patterns(value)),
    window = set_window, window_size = set_window,
    open_begin = set_open_ends, open_end = set_open_ends,
    path = function(aligner, value, all) {
      c_aligner_set_path(aligner, check_position_pairs(value, "path"))
    }
  ),
  estimator = list(groups = function(estimator, value, all) {
    for (i in seq_along(check_named(value, "groups"))) {
      c_estimator_add_group(estimator, names(value)[i], as_patterns(value[[i]]))
    }
  }),
  reader = list(
    decimal_mark = NULL, column = NULL, time_unit = set_time_unit, width = set_widths,
    decimal = function(reader, value, all) c_reader_set_decimal_mark(reader, value),
    groups = function(reader, value, all) for (name in value) c_reader_add_group(reader, name),
    pool = function(reader, value, all) for (name in value) c_reader_add_pool(reader, name),
    columns = function(reader, value, all) {
      for (role in names(check_named(value, "columns"))) {
        c_reader_set_column(reader, role, value[[role]])
      }
    }
  ),
  fit_settings = list(contrasts = NULL), iso_settings = list(contrasts = NULL),
  uncertainty_settings = list(), simulator = list(), study_settings = list(),
  compare_settings = list()
)

options_of <- function(noun) {
  prefix <- paste0(noun, "_set_")
  own <- setters[startsWith(setters, prefix)]
  plain <- lapply(mget(paste0("c_", own), inherits = TRUE), function(set) {
    force(set)
    if (noun == "context") function(none, value, all) set(value) else
      function(handle, value, all) set(handle, value)
  })
  names(plain) <- substring(own, nchar(prefix) + 1)
  utils::modifyList(plain, special_options[[noun]])
}

known_options <- sapply(names(special_options), options_of, simplify = FALSE)

# One handle serves several functions, each of which uses only some of its options.
log_options <- c("columns", "groups", "pool", "width", "skip_incomplete", "where", "amplitude",
                 "target_shape")
text_options <- c("encoding", "decimal")
take_options <- setdiff(names(known_options$reader), c(log_options, text_options, "time_unit"))
screening_options <- c("by", "min_trials", "min_conditions", "min_success", "min_r2", "qq_points")

# The options that were given.
given <- function(...) {
  options <- list(...)
  options[!vapply(options, is.null, NA)]
}

refusing <- function(options, unused, purpose) {
  given <- intersect(names(Filter(Negate(is.null), options)), unused)
  if (length(given)) refuse("`%s` is no option for %s", given[1], purpose)
  options
}

set_option <- function(name, options, handles) {
  nouns <- c("context", names(handles))
  for (noun in nouns) {
    set <- known_options[[noun]][[name]]
    if (is.null(set)) next
    return(if (!is.null(options[[name]])) set(handles[[noun]], options[[name]], options))
  }
  check_named(options, "...")
  refuse("there is no option `%s` here; the options are %s", name,
         toString(sort(unlist(lapply(known_options[nouns], names)))))
}

# Gives each option to the context or to one of the handles, which are named by their noun.
set_options <- function(options, ..., handles = list(...)) {
  if (length(options) == 0L) return()
  given <- names(options)
  if (length(given) != 1L) {
    check_named(options, "...")
    twice <- given[match(given, given) != seq_along(given)]
    if (length(twice)) refuse("`%s` is given twice", twice[1])
    # dwell_task stands for several settings, which those given beside it override.
    given <- c(given[given == "dwell_task"], given[given != "dwell_task"])
  }
  for (name in given) set_option(name, options, handles)
}
