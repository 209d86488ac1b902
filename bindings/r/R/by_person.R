# People and conditions in the results of pointing trials.

# The levels of the factors that trials were made from, by column.
factors_of <- function(trials) {
  if (!is.list(trials)) return(NULL)
  attr(trials, "factors") %||% lapply(Filter(is.factor, unclass(trials)), `[`, 0)
}

remembering_factors <- function(trials, factors) {
  structure(trials, factors = if (length(factors)) factors)
}

# A column may have got its role's name, as `participant` becomes `person`.
as_source_factor <- function(labels, name, factors, label_names) {
  sources <- if (name %in% names(factors)) factors[name] else
    factors[!names(factors) %in% label_names]
  sources <- Filter(function(source) all(labels %in% levels(source)), sources)
  if (length(sources) != 1L) return(labels)
  factor(labels, levels(sources[[1]]), ordered = is.ordered(sources[[1]]))
}

# Turns the label columns of a result's tables back into the factors that they came from.
keep_levels <- function(report, factors, label_names) {
  for (i in which(vapply(report, is.data.frame, NA) & length(factors) > 0L)) {
    for (name in intersect(names(report[[i]]), label_names)) {
      report[[i]][[name]] <- as_source_factor(report[[i]][[name]], name, factors, label_names)
    }
  }
  report
}

leading_columns <- function(table, before) names(table)[seq_len(match(before, names(table), 1) - 1)]

asked_contrasts <- function(options) new_compare_settings(options[names(options) != "factor"])

# The library lists levels as they first appear, so a factor's are compared again in their order.
in_factor_order <- function(compared, by_person, options) {
  if (!is.factor(by_person[[compared$factor]]) || !is.null(options$order)) return(compared)
  again <- compare(by_person, compared$value, compared$factor, compared$person,
                   by = compared$settings$by, paired = compared$paired,
                   reference = options$reference, beside = as.character(names(compared$beside)),
                   skip_incomplete = compared$settings$skip_incomplete,
                   level = min(max(compared$settings$level, 0.5), 0.999))
  again$notices <- compared$notices
  for (name in names(again$beside)) again$beside[[name]]$notices <- compared$beside[[name]]$notices
  again
}

across_people <- function(report, trials, label_names, options) {
  report <- keep_levels(report, factors_of(trials), label_names)
  if (is.null(report$compared)) return(report)
  compared <- as_contrasts(report$compared, factors_of(report$by_person))
  report$compared <- in_factor_order(compared, report$by_person, options)
  c(report, report$compared[c("contrasts", "anova")])
}
