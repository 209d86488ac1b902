# Checks of the values that cross .C. Each returns the value in the type that its routine takes.

check_number <- function(value, name) {
  if (!is.numeric(value) || length(value) != 1L || is.na(value)) {
    refuse("`%s` must be one number", name)
  }
  as.double(value)
}

check_whole <- function(value, name, limit) {
  if (is.integer(value) && length(value) == 1L && !is.na(value)) return(as.double(value))
  value <- check_number(if (is.logical(value)) as.integer(value) else value, name)
  if (value != trunc(value) || abs(value) >= limit) {
    refuse("`%s` must be a whole number below %.0f, not %s", name, limit, format(value))
  }
  value
}

check_flag <- function(value, name) {
  if (!isTRUE(value) && !isFALSE(value)) refuse("`%s` must be TRUE or FALSE", name)
  value
}

check_choice <- function(value, name, choices) {
  found <- if (is.character(value) && length(value) == 1L) choices[value] else NA
  if (is.na(found)) {
    refuse("`%s` must be one of %s", name, toString(dQuote(names(choices), FALSE)))
  }
  found
}

# The library takes these row by row.
matrix_parameters <- c("start", "target", "end", "points", "samples", "path", "pairs")

check_shape <- function(values, name) {
  is_matrix <- name %in% matrix_parameters
  fits <- if (is_matrix) NCOL(values) > 0L else NCOL(values) == 1L
  if (!fits || length(dim(values)) > 2L) {
    refuse("`%s` must be a %s", name, if (is_matrix) "matrix with columns" else "vector")
  }
}

check_numbers <- function(values, name) {
  if (is.null(values) || is.double(values) && is.null(attributes(values))) return(values)
  if (is.data.frame(values)) values <- as.matrix(values)
  if (!is.null(dim(values))) check_shape(values, name)
  if (!is.numeric(values) && !is.logical(values)) {
    refuse("`%s` must be numeric, not %s", name, if (is.object(values)) class(values)[1] else
      typeof(values))
  }
  as.double(if (is.matrix(values)) t(values) else values)
}

is_plain_whole <- function(values) {
  (is.integer(values) || is.logical(values)) && is.null(attributes(values)) && !anyNA(values)
}

check_int64s <- function(values, name, limit = 2^53) {
  if (is.integer(values) && is_plain_whole(values)) return(values)
  values <- check_numbers(values, name)
  if (!is.null(values) && (anyNA(values) || any(values != trunc(values) | abs(values) >= limit))) {
    refuse("`%s` must hold whole numbers, with none missing", name)
  }
  values
}

check_int32s <- function(values, name) {
  if (is_plain_whole(values)) values else as.integer(check_int64s(values, name, 2^31))
}

# In the C locale, R cannot convert unmarked text. It is then passed as it is, like any file's.
check_texts <- function(values, name) {
  if (is.null(values)) return(NULL)
  if (is.object(values) && is.factor(values)) values <- as.character(values)
  if (!is.character(values) || anyNA(values)) refuse("`%s` must be text, with none missing", name)
  locale <- l10n_info()
  enc2utf8(if (locale$MBCS || locale$`Latin-1`) values else mark_utf8(values))
}

check_text <- function(value, name) {
  if (is.null(value)) return(NULL)
  if (length(value) != 1L) refuse("`%s` must be one string", name)
  check_texts(value, name)
}

check_paths <- function(values, name) {
  vapply(check_texts(values, name), check_path, "", name, USE.NAMES = FALSE)
}

check_path <- function(value, name) {
  text <- check_text(value, name)
  if (is.null(text)) return(NULL)
  if (!l10n_info()$`UTF-8`) {
    native <- iconv(text, "UTF-8", "")
    text <- if (is.na(native)) rawToChar(charToRaw(text)) else native
  }
  path.expand(text)
}

mark_utf8 <- function(texts) {
  Encoding(texts[Encoding(texts) == "unknown" & validUTF8(texts)]) <- "UTF-8"
  texts
}

# The number of rows that the named arrays share. Those that are NULL do not count.
count_rows <- function(...) {
  if (...length() == 1L) return(if (is.null(dim(..1))) length(..1) else dim(..1)[1L])
  rows <- vapply(Filter(Negate(is.null), list(...)), NROW, 0)
  if (any(rows != rows[1])) {
    refuse("the lengths differ: %s", toString(sprintf("`%s` has %.0f", names(rows), rows)))
  }
  max(rows, 0)
}

check_class <- function(value, name, kind, maker) {
  if (!inherits(value, paste0("infocap_", kind))) refuse("`%s` must come from %s", name, maker)
  value
}

check_named <- function(value, name) {
  if (length(value) && (is.null(names(value)) || !all(nzchar(names(value))))) {
    refuse("every element of `%s` needs a name", name)
  }
  value
}

# Channel numbers are patterns too.
as_patterns <- function(value) {
  if (is.numeric(value)) sprintf("%.0f", check_int64s(value, "channels")) else value
}

# As the library writes them: as.character() would give "1e+05".
as_labels <- function(value) {
  if (is.numeric(value)) sprintf("%.15g", value) else as.character(value)
}

`%||%` <- function(value, fallback) if (is.null(value)) fallback else value
