# The package against the public headers.
source(file.path(root, "bindings/r/tools/headers.R"), local = TRUE)
api <- read_headers(file.path(root, "include"))
package <- asNamespace("infocap")

# Functions that only repeat what R has otherwise: mostly a field of their handle's report.
repeated <- c(
  "trials_read", "trials_choose_logs",
  paste0("alignment_", c("steps", "path", "cost")),
  paste0("throughput_", c("bps", "bits", "frames", "alignment", "too_short")),
  paste0("cuts_", c("count", "start", "stop", "left_out")),
  paste0("pairwise_", c("takes", "bps")),
  paste0(rep(c("interval_", "repeats_"), each = 3), c("bps", "low", "high")),
  paste0("repeats_", c("bits", "p")),
  paste0("surrogate_test_", c("bps", "p")),
  paste0("sequence_", c("rate", "channel_name", "channel_kind", "lead_in")),
  paste0("fit_", c("coefficient", "k", "adj_r2", "p")),
  paste0("pointing_", c("sets", "passed", "fit")),
  paste0("dwell_task_", c("phase", "cursor", "target", "width", "step", "finished")),
  "dwell_task_cursor_along", "dwell_task_target_along",
  "decoder_new", "dwell_task_new", "dwell_task_run", # their spatial forms serve one dimension too
  "simulator_exact_bps", "iso_bps", "decoder_warming_up",
  "aligner_set_window", # aligner_choose_window calls it
  "align_arrays", # takes rows, and R stores columns
  "sequence_csv_lines", # write.csv() takes a connection
  "report_find", "report_get", "report_number", "report_json", "json_quote", # R has the whole tree
  "report_csv_lines", "report_write_csv", "study_file", # for the command's output
  "table_from_report", "table_report", # a data frame is both
  "study_share", "study_measure_part", # for Python's executors
  "status_text" # an error has a class and the context's message
)

names_in <- function(value) {
  if (is.list(value)) return(unlist(lapply(value, names_in)))
  if (is.function(value)) c(all.names(body(value)), unlist(lapply(formals(value), all.names)))
}

# Every object of the package that its exports and methods lead to.
reached_names <- function() {
  found <- c(getNamespaceExports(package), getNamespaceInfo(package, "S3methods")[, 3], ".onLoad")
  repeat {
    more <- intersect(names_in(mget(unlist(found), package)), ls(package, all.names = TRUE))
    if (all(more %in% found)) return(unlist(found))
    found <- union(found, more)
  }
}

# A setter is reached if it is the plain option of its name.
option_setters <- function() {
  plain <- lapply(names(package$known_options), function(noun) {
    options <- setdiff(names(package$known_options[[noun]]), names(package$special_options[[noun]]))
    sprintf("%s_set_%s", noun, options)
  })
  unlist(plain)
}

unreachable <- function(functions) {
  shim <- unlist(lapply(Sys.glob(file.path(build, "r/source/src/*.c")), function(file) {
    code <- readLines(file)
    if (basename(file) == "calls.c") grep("^static void release_", code, value = TRUE) else code
  }))
  in_shim <- sub("^infocap_", "", find_all("infocap_\\w+(?=\\()", paste(shim, collapse = " ")))
  in_r <- sub("^c_", "", grep("^c_", reached_names(), value = TRUE))
  setdiff(functions, c(in_shim, in_r, option_setters(), repeated))
}

test_that("the headers are read in full", {
  symbols <- system2("nm", c("-D --defined-only", shQuote(file.path(build, "libinfocap.so"))), TRUE)
  expect_setequal(paste0("infocap_", names(api$functions)),
                  find_all("infocap_\\w+", paste(symbols, collapse = " ")))
})

test_that("every public function is reachable", {
  expect_identical(toString(unreachable(names(api$functions))), "")
  expect_identical(unreachable(c("align", "sequence_mirror")), "sequence_mirror")
  expect_identical(setdiff(repeated, names(api$functions)), character())
})

test_that("the installed routines are those of today's headers", {
  folder <- tempfile()
  dir.create(file.path(folder, "tools"), recursive = TRUE)
  file.copy(file.path(root, "bindings/r", c("R", "src")), folder, recursive = TRUE)
  file.copy(Sys.glob(file.path(root, "bindings/r/tools/*.R")), file.path(folder, "tools"))
  withr::local_dir(folder)
  system2("Rscript", c("tools/generate.R", shQuote(file.path(root, "include"))))
  for (file in c("src/calls.c", "R/calls.R")) {
    expect_identical(readLines(file), readLines(file.path(build, "r/source", file)))
  }
})

calls_in <- function(code) {
  if (!is.call(code) && !is.expression(code)) return(list())
  own <- if (is.call(code) && is.name(code[[1]]) && startsWith(as.character(code[[1]]), "c_")) code
  c(own, unlist(lapply(Filter(is.call, as.list(code)), calls_in)))
}

# What is wrong with a call, given the function that the headers make.
faults_of <- function(call, fn = package[[as.character(call[[1]])]]) {
  given <- as.list(match.call(fn, call))[-1]
  required <- names(Filter(is.name, formals(fn)))
  field <- function(value) sub(".*\\$", "", deparse(value)[1])
  named_as <- vapply(given, field, "")
  misplaced <- named_as[named_as %in% names(formals(fn)) & named_as != names(given)]
  c(sprintf("%s is missing", setdiff(required, names(given))),
    sprintf("%s is misplaced", misplaced))
}

test_that("every call into the library fits its declaration", {
  calls <- unlist(lapply(lapply(Sys.glob(file.path(root, "bindings/r/R/*.R")), parse), calls_in))
  expect_gt(length(calls), 80)
  for (call in calls) expect_identical(faults_of(call), character(), info = deparse(call)[1])
  call <- quote(c_bit_rate(choices, correct, incorrect))
  expect_length(faults_of(call, function(choices, incorrect, correct, seconds) NULL), 3)
})

test_that("every option and enum value that users can give has help", {
  help <- paste(unlist(lapply(Sys.glob(file.path(root, "bindings/r/man/*.Rd")), readLines)),
                collapse = " ")
  arguments <- unlist(strsplit(find_all("(?<=\\\\item\\{)[\\w, ]+", help), ", "))
  documented <- c(arguments, sub("\"", "", find_all("(?<=\\\\code\\{)\"?\\w+", help)))
  options <- unlist(lapply(package$known_options, names), use.names = FALSE)
  given_by_users <- setdiff(names(package$enums),
                            c("format", "dwell_phase", "report_kind", "label_order"))
  values <- unlist(lapply(package$enums[given_by_users], names))
  expect_identical(toString(setdiff(c(options, values), c(documented, "auto"))), "")
})

test_that("every setting that the library's messages mark is a function or an option", {
  files <- dir(file.path(root, "lib"), "\\.[ch]$", recursive = TRUE, full.names = TRUE)
  sources <- unlist(lapply(files[!grepl("path_pattern", files)], readLines))
  texts <- unlist(regmatches(sources, gregexpr("\"[^\"]*\"", sources)))
  marks <- unlist(regmatches(texts, gregexpr("(?<=\\{)(?!t_x_y)[a-z]\\w*", texts, perl = TRUE)))
  expect_gt(length(unique(marks)), 20)
  functions <- mget(getNamespaceExports(package), package)
  known <- c(names(functions), unlist(lapply(functions, formalArgs)), "keep", "rename",
             unlist(lapply(package$known_options, names)))
  expect_identical(setdiff(marks, known), character())
})
