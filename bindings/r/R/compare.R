# Means, contrasts, ANOVA and trends over the levels of a factor.

new_compare_settings <- function(options) {
  labelled <- intersect(names(options), c("order", "reference"))
  options[labelled] <- lapply(options[labelled], as_labels)
  settings <- c_compare_settings_new()
  set_options(options, compare_settings = settings)
  settings
}

compare <- function(data, value = "bps", factor = NULL, person = NULL, by = NULL, paired = NULL,
                    order = NULL, reference = NULL, beside = NULL, skip_incomplete = FALSE,
                    level = NULL, encoding = NULL, decimal = NULL, ...) {
  in_scope({
    settings <- new_compare_settings(given(
      by = by, paired = paired, order = order, reference = reference, beside = beside,
      skip_incomplete = skip_incomplete, level = level, ...
    ))
    table <- table_handle(data, list(encoding = encoding, decimal = decimal))
    as_contrasts(c_compare(settings, table, value, factor, person), factors_of(data))
  })
}

as_contrasts <- function(report, factors) {
  for (name in c("levels", "people")) {
    report[[name]]$level <- factor(report[[name]]$level, report$order)
  }
  sources <- c(factors[intersect(report$settings$by, names(factors))],
               given(person = if (!is.null(report$person)) factors[[report$person]]))
  report <- keep_levels(report, sources, names(sources))
  if (length(report$beside)) report$beside <- lapply(report$beside, as_contrasts, factors)
  as_result(report, "contrasts")
}

contrasts_headline <- function(x) {
  sprintf("%s by %s, %s people, with %g%% intervals", x$value, x$factor,
          if (x$paired) "within" else "between", 100 * x$settings$level)
}

print.infocap_contrasts <- function(x, digits = 4, ...) {
  print_paragraphs(contrasts_headline(x))
  # With two levels, the other tests would repeat the contrast.
  shown <- c("levels", "contrasts", if (length(x$order) > 2L) c("anova", "trend"))
  for (name in names(Filter(nrow, unclass(x)[shown]))) {
    cat(name, ":\n", sep = "")
    print_table(x[[name]], digits)
  }
  print_paragraphs(x$notices, "Note: ")
  for (other in x$beside) {
    cat("\n")
    print(other, digits)
  }
  invisible(x)
}
