# R's numbers are the command's, to the last bit.

command <- function(...) {
  output <- system2(file.path(build, "infocap"), shQuote(c(..., "--json")), stdout = TRUE)
  jsonlite::fromJSON(output)
}

# All numbers of a result but the whole ones, which JSON cannot tell from indices.
fractions <- function(value) {
  numbers <- rapply(unclass(value), function(leaf) if (is.double(leaf)) c(leaf), how = "unlist")
  sort(unname(numbers[is.finite(numbers) & numbers != round(numbers)]))
}

expect_same_numbers <- function(ours, theirs) {
  testthat::expect_gt(length(fractions(theirs)), 0)
  testthat::expect_identical(fractions(ours), fractions(theirs))
}

test_that("throughput of CMU pairs, for every estimator and aligner", {
  files <- shared_files("cmu05/05_1[45].amc")
  unused <- c(1, 3, 25, 26, 34, 37, 38, 46)
  takes <- lapply(lapply(files, read_sequence, rate = 120), drop_channels, unused)
  for (estimator in c("additive", "residual", "joint")) for (align in c("ctw", "dtw", "none")) {
    ours <- throughput(takes[[1]], takes[[2]], estimator, align)
    theirs <- command("throughput", files, "--rate", 120, "--drop", paste(unused, collapse = ","),
                      "--estimator", estimator, "--align", align)
    expect_identical(ours$bps, as.double(theirs$bps))
    expect_identical(ours$alignment$path, theirs$alignment$path + 1L)
    if (!is.null(theirs$timing$warp)) theirs$timing$warp <- theirs$timing$warp + 1
    if (!is.null(theirs$warps)) theirs$warps <- theirs$warps + 1
    expect_same_numbers(ours, theirs)
  }
})

test_that("all pairs of the CMU takes, and a summary of repeats", {
  files <- shared_files("cmu05/*.amc")
  takes <- lapply(files, read_sequence, rate = 120)
  ours <- unname(pairwise(takes, "additive", "dtw")$bps)
  theirs <- command("matrix", files, "--rate", 120, "--estimator", "additive", "--align", "dtw")$bps
  expect_identical(replace(ours, is.nan(ours), NA), theirs)
  expect_same_numbers(summarize_repeats(takes[18:20], "residual"),
                      command("repeats", files[18:20], "--rate", 120, "--estimator", "residual"))
})

test_that("a joint set, with its test and groups", {
  files <- shared_files("repeats/cmu35_walk/35_0[123].amc")
  ours <- summarize_repeats(lapply(files, read_sequence, rate = 120), test = TRUE, surrogates = 19,
                            groups = list(legs = "?femur*"))
  theirs <- command("repeats", files, "--rate", 120, "--surrogates", 19, "--group", "legs=?femur*")
  theirs$warps <- theirs$warps + 1
  expect_same_numbers(ours, theirs)
})

test_that("a BVH take keeps its calibration pose out of the analysis", {
  files <- shared_files("cmu05/*.bvh")
  takes <- lapply(files, read_sequence)
  expect_same_numbers(throughput(takes[[1]], takes[[2]], "additive"),
                      command("throughput", files, "--estimator", "additive"))
})

test_that("every sample recording is described alike", {
  files <- shared_files("formats/*/*")
  for (file in files[!endsWith(files, ".asf")]) {
    take <- read_sequence(file)
    theirs <- command("info", file)
    expect_identical(take$channels, theirs$channels$name)
    expect_equal(summary(take)$tables$channels$max, as.double(theirs$channels$max), tolerance = 0)
    expect_identical(as_sequence(take), take)
  }
})

test_that("pointing logs give the same fits, ISO throughput and path measures", {
  for (pattern in c("gofitts/*", "fittsstudy/*", "mackenzie/example-data.txt")) {
    files <- shared_files(file.path("pointing", pattern))
    trials <- read_trials(files)
    theirs <- command("pointing", files, "--bootstrap", 100, "--choices", 8)
    expect_identical(iso_throughput(trials)$sequences$bps, theirs$iso$sequences$bps)
    ours <- list(analyze_pointing(trials, bootstrap = 100), iso_throughput(trials),
                 trials_bit_rate(trials, 8), if (!is.null(theirs$paths)) path_measures(trials))
    expect_same_numbers(ours, theirs)
  }
})

test_that("home-made logs give the same fits as files and as data frames", {
  for (file in shared_files("pointing/other/*.csv")) {
    unit <- if (basename(file) == "distance_size_time.csv") "s" else "ms"
    theirs <- command("pointing", file, "--time-unit", unit)
    expect_same_numbers(analyze_pointing(read_trials(file, time_unit = unit)), theirs)
    frame <- read.csv(file, fileEncoding = "UTF-8-BOM")
    expect_same_numbers(analyze_pointing(as_trials(frame, time_unit = unit)), theirs)
  }
})

test_that("a BCI log with widths by session and a file of paths", {
  log <- shared_files("pointing/neo_bci/trials.csv")
  paths <- shared_files("pointing/neo_bci/paths.csv")
  theirs <- command("pointing", log, "--paths", paths, "--width", "Center*=0.2", "--width", 0.125)
  trials <- read_trials(log, paths = paths, width = c("Center*" = 0.2, 0.125))
  expect_same_numbers(list(analyze_pointing(trials), iso_throughput(trials), path_measures(trials)),
                      theirs)
})

test_that("Fitts's tapping table, with its columns named", {
  file <- shared_files("pointing/fitts1954/fitts1954_table1.csv")
  theirs <- command("pointing", file, "--column", "time=t_1oz_s")
  trials <- as_trials(read.csv(file), columns = c(time = "t_1oz_s"))
  expect_same_numbers(analyze_pointing(trials), theirs)
})
