sets <- lapply(1:4, function(seed) simulate_takes(3, duration = 3, seed = seed)$takes)
design <- expand.grid(trial = 1:3, speed = c("slow", "fast"), person = 1:2)
rows <- do.call(rbind, lapply(seq_len(nrow(design)), function(i) {
  data.frame(design[i, ], sets[[(i + 2) %/% 3]][[design$trial[i]]]$data, row.names = NULL)
}))
labels <- c("person", "speed")

test_that("a data frame gives the rows of summarize_repeats, for compare", {
  study <- analyze_study(rows, "trial", labels, rate = 120, lowpass = 20, groups = list(a = 1:2))
  alone <- lapply(sets, function(takes) {
    summarize_repeats(lapply(takes, lowpass, 20), groups = list(a = 1:2))
  })
  expect_equal(study$sets$bps, vapply(alone, `[[`, 0, "bps"))
  expect_equal(study$sets$a_bps[4], alone[[4]]$groups$bps)
  expect_identical(study$sets$person, c(1L, 1L, 2L, 2L))
  expect_output(print(study), "4 sets")
  expect_identical(as.data.frame(study), study$sets)
  expect_equal(infocap::compare(study$sets, "bps", "speed", "person")$contrasts$p,
               t.test(study$sets$bps[c(1, 3)], study$sets$bps[c(2, 4)], paired = TRUE)$p.value)
  withr::local_pdf(NULL)
  expect_silent(plot(study, "speed", "person"))
})

test_that("files are labelled by their paths, and a failed set keeps its row", {
  folder <- withr::local_tempdir()
  for (i in 1:7) {
    path <- file.path(folder, sprintf("s%d_%d.csv", (i + 2) %/% 3, i))
    write_sequence(unlist(sets, FALSE)[[i]], path)
  }
  study <- analyze_study(file.path(folder, "{person}_{trial}.csv"), checks = TRUE)
  expect_equal(study$sets$bps,
               c(summarize_repeats(sets[[1]])$bps, summarize_repeats(sets[[2]])$bps, NaN))
  expect_match(study$sets$reason[3], "only one take")
  expect_equal(subset(study$checks, check == "odd takes")$bps[1],
               summarize_repeats(sets[[1]][-2])$bps)
  files <- list.files(folder, full.names = TRUE)
  expect_error(analyze_study(files, pattern = "s1_{trial}.csv"), "s2_4.csv does not match")
  expect_error(read_study(files, pattern = "{person}_{trial}.csv"), "s3: the set has only one")
})

test_that("read_study gives the prepared takes", {
  takes <- read_study(rows, by = labels, rate = 120, keep = 1,
                      rename = setNames("a", names(rows)[4]))
  expect_named(takes, c("1 slow", "1 fast", "2 slow", "2 fast"))
  expect_identical(takes[["2 fast"]][[3]]$data[, "a"], sets[[4]][[3]]$data[, 1])
})

test_that("an ordered factor keeps its order, and lost rows are not closed up", {
  rows$speed <- factor(rows$speed, c("slow", "medium", "fast"), ordered = TRUE)
  bps <- (sets <- analyze_study(rows, "trial", labels, rate = 120)$sets)$bps
  expect_equal(compare(sets, "bps", "speed", "person")$trend$slope,
               mean(bps[c(2, 4)] - bps[c(1, 3)]) / 2)
  rows[50:80, 4] <- NA
  holed <- analyze_study(na.omit(rows), "trial", labels, rate = 120)$sets
  expect_equal(holed$bps, c(NaN, bps[-1]))
  expect_match(holed$reason[1], "gap")
  path <- withr::local_tempfile(fileext = ".csv")
  write.csv(na.omit(rows), path)
  expect_equal(sort(analyze_study(read.csv(path), "trial", labels, rate = 120)$sets$bps),
               sort(bps[-1]))
})

test_that("round numbers name levels", {
  doses <- data.frame(person = 1:3, dose = rep(c(1e5, 2e5), each = 3), bps = c(1, 2, 4, 3, 5, 8))
  found <- compare(doses, "bps", "dose", "person", reference = 1e5, order = c(1e5, 2e5))
  expect_equal(found$contrasts$difference, 3)
})
