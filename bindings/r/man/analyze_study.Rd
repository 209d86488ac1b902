\name{analyze_study}
\alias{analyze_study}
\alias{read_study}
\title{Measure Every Set of Takes in a Study}
\description{\code{analyze_study} sorts recordings into sets by their labels, prepares all alike,
and measures each set as \code{\link{summarize_repeats}} does. \code{read_study} gives the prepared
takes themselves.}
\usage{
analyze_study(source, take = NULL, by = NULL, ..., estimator = "joint",
              align = "ctw", test = FALSE, points = NULL, rate = NULL,
              keep = NULL, drop = NULL, resample = NULL, lowpass = NULL,
              cycles = NULL, checks = NULL, groups = NULL, level = NULL,
              threads = NULL, progress = NULL)
read_study(source, take = NULL, by = NULL, ..., points = NULL, rate = NULL,
           keep = NULL, drop = NULL, resample = NULL, lowpass = NULL,
           cycles = NULL)
}
\arguments{
  \item{source}{A long table or one that lists files, as a data frame or a path; a pattern such as
    \code{"{person}/{trial}.c3d"}; or paths, with \code{pattern}.}
  \item{take}{The labels that tell takes apart; by default trial, take, rep or repetition.}
  \item{by}{The labels that tell sets apart; by default all others.}
  \item{points}{The columns that name the joint or animal of a row.}
  \item{rate}{Frames per second, for recordings that do not store it.}
  \item{keep, drop, resample, lowpass}{Steps of preparation for every take: channel patterns, a rate
    and a cutoff in Hz.}
  \item{cycles}{\code{TRUE} takes each recording's cycles for takes.}
  \item{checks}{\code{TRUE} measures the sets again under other choices.}
  \item{...}{\code{pattern}; \code{movement}, for the control of the checks; the steps \code{rename},
    \code{trim} (such as \code{"1s:4s"}), \code{fill_gaps}, \code{drop_gaps}, \code{bridge} and
    \code{lowpass_order}; and the options of \code{\link{read_sequence}} and
    \code{\link{summarize_repeats}}.}
  \item{estimator, align, test, groups, level, threads, progress}{As in
    \code{\link{summarize_repeats}}.}
}
\value{A \link[=infocap_result]{result} whose data frame \code{sets} has a row for each set, for
\code{\link{compare}}. A set that fails keeps its row, with the \code{reason}. With
\code{checks = TRUE}, \code{checks} has the sets again under each check, and \code{agreement} a
summary. \code{plot} draws each set with its interval; given a \code{factor} and the other
arguments of \code{compare}, it draws the people at each level.

\code{read_study} gives a list of lists of takes, named by the labels of the sets.}
\examples{
rows <- do.call(rbind, lapply(1:3, function(person) {
  takes <- simulate_takes(3, duration = 3, seed = person)$takes
  do.call(rbind, lapply(1:3, function(trial) data.frame(person, trial, takes[[trial]]$data)))
}))
analyze_study(rows, take = "trial", by = "person", rate = 120)
}
