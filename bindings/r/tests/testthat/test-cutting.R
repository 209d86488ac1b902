phase <- 2 * pi * (0:999) / 100 + sin((0:999) / 150)
walk <- as_sequence(cbind(sin(phase), cos(phase), sin(2 * phase)), 100, c("hip", "knee", "foot"))

test_that("cycles are whole turns, as rows start:stop", {
  cycles <- find_cycles(walk)
  expect_gte(length(cycles$takes), 9)
  expect_equal(diff(phase[cycles$start]), rep(2 * pi, length(cycles$start) - 1), tolerance = 0.02)
  expect_identical(cycles$takes[[3]]$data, walk$data[cycles$start[3]:cycles$stop[3], ])
  expect_named(as.data.frame(cycles), c("start", "stop", "cost"))
  expect_output(print(cycles), "Cycles: ")
  expect_equal(find_cycles(walk, trim(walk, 231, 330))$start[3], 231, tolerance = 0.01)
  set.seed(1)
  expect_error(find_cycles(matrix(rnorm(2000), 500)), "no cycles", class = "infocap_data_error")
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  expect_no_error(plot(cycles, channels = "hip"))
  expect_no_error(plot(find_crossings(walk, "hip", 0)))
})

test_that("search finds an excerpt first, and still gives the search path", {
  matches <- search(walk$data[201:260, ], walk, count = 3)
  expect_equal(c(matches$start[1], matches$stop[1], matches$cost[1]), c(201, 260, 0))
  expect_length(matches$takes, 3)
  expect_output(print(search(walk$data[201:260, ] + 9, walk)), "no match")
  expect_identical(search(), base::search())
  expect_length(run_child({
    detach("package:infocap")
    library(infocap)
  }), 0)
})

test_that("a take is cut at times, crossings and labels", {
  expect_equal(unlist(cut_at(walk, c(1, 2.5))[c("start", "stop")]), c(start = 101, stop = 250))
  rises <- which(diff(walk$data[, "knee"] > 0.2) == 1) + 1
  expect_equal(cut_at(walk, find_crossings(walk, 2, 0.2), "rise")$start, utils::head(rises, -1))
  runs <- cut_at(walk, labels = rep(c("a", NA, "b", "a"), each = 250), label = "a")
  expect_equal(c(runs$start, runs$stop), c(1, 751, 250, 1000))
  expect_error(cut_at(walk), "either")
})

test_that("an array of frames by points by axes is a take", {
  points <- array(sin(1:120), c(20, 2, 3), list(NULL, c("nose", "tail"), NULL))
  take <- as_sequence(points, 30)
  expect_identical(take$channels, paste0(rep(c("nose.", "tail."), each = 3), c("x", "y", "z")))
  expect_identical(take$data[, "tail.y"], points[, 2, 2])
  expect_identical(as_sequence(unname(points), 30, c("nose", "tail"))$data, take$data)
  expect_equal(search(unname(points)[5:12, , ], unname(points), 1)$start, 5)
  expect_error(as_sequence(aperm(points)), "at most 3 axes")
})

test_that("labels are no channel, and codes stay apart", {
  frame <- data.frame(x = sin(1:200), phase = rep(c(0, 1, 0, 1), each = 50))
  cuts <- cut_at(frame, labels = frame$phase, label = 1, rate = 50)
  expect_equal(unname(cuts$takes[[1]]$data), matrix(frame$x[51:100]))
  codes <- c("1.1", "1.10", "01", "1")
  expect_identical(cut_at(frame, labels = rep(codes, each = 50), rate = 50)$label, codes)
})
