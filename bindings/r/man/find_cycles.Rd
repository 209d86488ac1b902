\name{find_cycles}
\alias{find_cycles}
\alias{search}
\alias{cut_at}
\alias{read_events}
\alias{find_crossings}
\alias{plot_cuts}
\title{Cut a Long Recording into Takes}
\description{
\tabular{ll}{
  \code{find_cycles} \tab The cycles, without pauses and turns. It is an error if nothing repeats. \cr
  \code{search} \tab The matches of a movement, best first and without overlap. Without arguments it
    is \code{base::search}. \cr
  \code{cut_at} \tab From each event to the next, or around each. \cr
  \code{read_events} \tab The events of a C3D file. \cr
  \code{find_crossings} \tab A \code{"rise"} or a \code{"fall"} where a channel crosses a level. \cr
  \code{plot_cuts} \tab The recording, with what was kept shaded.
}
}
\usage{
find_cycles(take, example = NULL, rate = NULL, ...)
search(query, take, count = NULL, max_cost = NULL, rate = NULL, ...)
cut_at(take, events = NULL, label = NULL, until = NULL, labels = NULL, before = 0,
       after = 0, rate = NULL)
read_events(path, encoding = NULL)
find_crossings(take, channel, level, rate = NULL)
plot_cuts(cuts, channels = NULL, ...)
}
\arguments{
  \item{take}{The recording: anything that \code{\link{as_sequence}} takes.}
  \item{example}{One cycle. The cycles then begin where it does.}
  \item{query}{The movement to find, at half to twice its tempo.}
  \item{count}{The most matches to give.}
  \item{max_cost}{A copy costs 0, and holding the query's mean pose 1. Without \code{count} it is 0.5.}
  \item{events}{From \code{read_events} or \code{find_crossings}, or seconds from the first frame.}
  \item{labels}{In place of \code{events}, a label for each frame. Each run of one is a stretch.
    A channel that steps with the labels is left out of the takes.}
  \item{label}{Cut only at the events with this label.}
  \item{until}{End each stretch at the next event with this label.}
  \item{before, after}{Margins in seconds. Without \code{until}, a stretch lies around its event.}
  \item{path, encoding}{A C3D file, and the encoding of its labels if that is not UTF-8.}
  \item{channel, level}{The name or number of a channel, and a value in its unit.}
  \item{rate}{Frames per second, for data that has none.}
  \item{cuts}{From \code{find_cycles}, \code{search} or \code{cut_at}.}
  \item{channels}{Patterns, as for \code{\link{keep_channels}}; by default the four that vary most.}
  \item{...}{\code{memory_limit} and \code{progress}; for the plot, graphical arguments.}
}
\value{An \code{\link{infocap_result}}. Cuts have \code{start} and \code{stop}, so that a stretch is
the rows \code{start:stop}; its \code{cost} or \code{label}; the \code{takes}; and the share of the
\code{recording} that is \code{left_out}. Cycles have a \code{period} in seconds. Events have a table
\code{events} of \code{time}, \code{end} and \code{label}.}
\examples{
phase <- cumsum(runif(1500, 0.04, 0.08))
walk <- as_sequence(cbind(sin(phase), cos(phase), sin(2 * phase)), 100, c("hip", "knee", "foot"))
cycles <- find_cycles(walk)
plot_cuts(cycles)
search(cycles$takes[[1]], walk, count = 3)
cut_at(walk, find_crossings(walk, "hip", 0), "rise")
}
