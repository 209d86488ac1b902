\name{iso_throughput}
\alias{iso_throughput}
\alias{path_measures}
\alias{bit_rate}
\alias{trials_bit_rate}
\title{ISO Throughput, Path Measures and Bit Rates}
\description{ISO 9241-9 throughput for each sequence of trials, averaged per person and then over
people; the accuracy measures of MacKenzie, Kauppinen and Silfverberg (2001) for cursor paths; and
Wolpaw's and the achieved bit rate of selections among equally likely choices.}
\usage{
iso_throughput(trials, ..., by = NULL, dwell = NULL, bivariate = NULL, level = NULL,
               min_trials = NULL, factor = NULL, paired = NULL, order = NULL,
               reference = NULL, skip_incomplete = NULL)
path_measures(trials, crossing_threshold = 0, direction_threshold = 0)
bit_rate(choices, correct, incorrect, seconds)
trials_bit_rate(trials, choices, pause = 0)
}
\arguments{
  \item{trials}{See \code{\link{read_trials}}. ISO throughput needs end points or overshoots.}
  \item{by}{The grouping columns that \code{groups} has a row for. Sequences are averaged over the
    others, so \code{character()} gives one mean of all.}
  \item{bivariate}{\code{TRUE} takes the spread across the task axis into the effective width.}
  \item{level, min_trials}{Of the intervals (0.95), and of a sequence (3).}
  \item{factor}{The condition to compare across people; by default the first of \code{by}, or the only
    one. People who lack a level are left out with a notice, but are refused if this, \code{paired},
    \code{order} or \code{reference} is given.}
  \item{paired, order, reference, skip_incomplete}{As for \code{\link{compare}}.}
  \item{dwell}{Seconds taken off every time; by default the trials' own.}
  \item{...}{\code{tolerance} (0.005), and the options for resources in \link{infocap-package}.}
  \item{crossing_threshold, direction_threshold}{How far the cursor must pass the task axis, or come
    back, for that to count.}
  \item{choices, correct, incorrect, seconds}{The number of choices, the selections of each kind, and
    their whole time.}
  \item{pause}{Seconds between trials that count towards the rate.}
}
\value{\link[=infocap_result]{Results}: \code{bps} with the tables \code{sequences}, \code{people} and
\code{groups}; \code{mean} with the tables \code{sets} and \code{trials}; and \code{wolpaw_bps} and
\code{achieved_bps}. The single values are \code{NULL} where they would mix conditions, or for the last
two results any trial sets: read \code{groups} or \code{sets} then.

\code{by_person} has each person's throughput, time and error rate in each condition. \code{compared}
is the result of \code{\link{compare}} for all three, and \code{contrasts} and \code{anova} are its
tables for throughput.}
\examples{
set.seed(1)
distance <- rep(c(128, 256, 512), each = 15)
overshoot <- rnorm(45, 0, 8)
trials <- new_trials(distance, 32, 0.15 * log2(distance / 32 + 1) + rnorm(45, 0.2, 0.03),
                     success = abs(overshoot) < 16, overshoot = overshoot)
iso_throughput(trials)
plot(iso_throughput(trials))
trials_bit_rate(trials, choices = 8)
bit_rate(8, correct = 90, incorrect = 10, seconds = 120)
path_measures(new_trials(10, 2, 0.5, start = cbind(0, 0), target = cbind(10, 0),
                         paths = list(cbind(0:10, sin(0:10)))))
}
