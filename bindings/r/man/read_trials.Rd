\name{read_trials}
\alias{read_trials}
\alias{as_trials}
\alias{new_trials}
\alias{join_trials}
\alias{drop_outliers}
\alias{subset.infocap_trials}
\title{Pointing Trials}
\description{Makes trials from files (tables, GoFitts, FittsStudy), from a data frame whose columns
are named as a file's would be, or from vectors. Functions that need trials also take a data frame.}
\usage{
read_trials(path, ..., time_unit = NULL, columns = NULL, groups = NULL,
            pool = NULL, width = NULL, where = NULL, paths = NULL,
            amplitude = NULL, target_shape = NULL)
as_trials(data, ..., time_unit = NULL, columns = NULL, groups = NULL,
          pool = NULL, width = NULL, where = NULL, paths = NULL,
          amplitude = NULL, target_shape = NULL)
new_trials(distance, width, time, success = NULL, start = NULL, target = NULL,
           end = NULL, overshoot = NULL, covered = NULL, groups = NULL,
           paths = NULL, amplitude = NULL, target_shape = NULL, dwell = NULL,
           overshoot_before = NULL)
join_trials(parts)
drop_outliers(trials, rules)
\method{subset}{infocap_trials}(x, subset, ...)
}
\arguments{
  \item{path}{One or more files. The sd1, sd2 and sd3 files of a GoFitts block count once. A
    pattern such as \code{"{person}/{device}_{block}.csv"} finds files and labels their trials.}
  \item{where}{A test on any columns that rows must pass, such as \code{"block > 1 and hand == left"}.}
  \item{trials, rules}{Trials, and some of \code{"first=1"} (trials of each sequence), \code{"spatial=2"}
    (widths from the target, or under half the distance) and \code{"sd=3"} (of time). A name alone has
    the limit shown. Misses that the last two find stay in the error rate.}
  \item{data}{A data frame.}
  \item{paths}{Cursor paths: for each log a file of samples or, in \code{new_trials}, for each trial
    a matrix.}
  \item{amplitude}{How ISO throughput measures it: \code{"discrete"}, \code{"serial"} or
    \code{"straight"}. By default the format's own, else the first.}
  \item{target_shape}{\code{"round"} or \code{"band"}, for derived hits and for re-entries.}
  \item{distance, width}{The distance to the target's centre and its width, in any one unit. For a
    log without widths: one, or several named by patterns for group labels.}
  \item{time}{Seconds for each trial.}
  \item{success}{\code{TRUE} for a hit.}
  \item{start, target, end}{A row of one to three coordinates for each trial.}
  \item{overshoot, covered}{Without points: the signed overshoot, and the distance covered, along
    the task axis.}
  \item{overshoot_before}{With serial amplitude, the overshoot of the selection before each trial,
    if that is not the row before.}
  \item{groups}{Headings of further grouping columns. Without them, the columns that split the
    trials into conditions or people are found. In \code{new_trials}, a named list or data frame of
    columns, such as \code{person}, \code{mode} and \code{gain}.}
  \item{dwell}{The seconds of a dwell task that the times include. Fits then subtract them, and
    measure distance to the target's edge.}
  \item{parts}{A list of trials.}
  \item{x, subset}{Trials, and which to keep, in terms of the columns of \code{as.data.frame(x)}.
    A test that takes just the misses is refused, unless it names \code{success}.}
  \item{time_unit}{\code{"s"}, \code{"ms"}, \code{"us"} or \code{"ns"}, where the heading names
    no unit as \code{time_s} and \code{MT (ms)} do. It is never guessed.}
  \item{columns}{Headings by role, such as \code{c(time = "RT", person = "id")}; \code{""} for none.}
  \item{pool}{Headings of columns to pool the trials over.}
  \item{...}{\code{skip_incomplete = TRUE} leaves out rows that lack a value, with a notice. For
    files, also \code{encoding} and \code{decimal} as in \code{\link{read_sequence}}.
    The frames of trials state their \code{dwell}, \code{amplitude} and \code{target_shape} in columns.}
}
\value{A \link[=infocap_result]{result} of class \code{infocap_trials}. Its data frame does not hold
the paths, so select trials with \code{subset}.}
\examples{
log <- data.frame(person = c("a", "a", "b"), A = c(128, 256, 128), W = 16, MT = c(610, 720, 580))
trials <- as_trials(log, time_unit = "ms")
subset(trials, person == "a")
new_trials(c(128, 256), 16, c(0.61, 0.72))
}
