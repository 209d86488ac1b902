\name{throughput}
\alias{throughput}
\alias{pairwise}
\title{Throughput of Repeated Movements}
\description{The bits per second that one take of a movement gives about another, for one pair or
for all pairs of a set. The takes need the same channels and frame rate.}
\usage{
throughput(x, y, estimator = "joint", align = "ctw", rate = NULL, ...,
           groups = NULL, align_on = NULL, threads = NULL, progress = NULL)
pairwise(takes, estimator = "joint", align = "ctw", rate = NULL, pairs = NULL,
         ..., align_on = NULL, threads = NULL, progress = NULL)
}
\arguments{
  \item{x, y}{Takes; see \code{\link{as_sequence}}. The result is for \code{x} given \code{y}.}
  \item{takes}{A list of takes. Its names, or else the file names, label the matrices.}
  \item{estimator}{\code{"joint"} (correlated channels, timing and repetition accounted for),
    \code{"additive"} (Roos and Oulasvirta 2011) or \code{"residual"} (Oulasvirta et al. 2013). Their
    values differ severalfold. \code{throughput} takes several, or \code{"all"}.}
  \item{align}{\code{"ctw"}, \code{"dtw"} or \code{"none"}. In place of the first two,
    \code{"joint"} finds its own warp, and gives the same rate in both directions.}
  \item{rate}{Frames per second, for takes that have none, such as matrices.}
  \item{pairs}{Two columns of positions in \code{takes}, to measure only those pairs, in both
    directions.}
  \item{groups}{For \code{"joint"}: a named list of channel patterns.
    Each group's throughput and its redundancy with the other channels are reported too.}
  \item{align_on}{Patterns for the channels to align on. Like the other options of
    \code{\link{align}} but \code{path}, it is not for \code{"joint"} alone.}
  \item{threads, progress}{See \link{infocap-package}.}
  \item{...}{The options below, those of \code{\link{align}}, and those for resources in
    \link{infocap-package}.}
}
\section{Options}{
\describe{
  \item{\code{residual_share}}{For \code{"residual"}: the share of variance to keep (0.9).}
  \item{\code{residual_penalty}}{For \code{"residual"}: \code{"mdl"} (the default) or
    \code{"half_nat"}.}
}
}
\value{
\code{throughput} gives a \link[=infocap_result]{result} with \code{bps}, \code{bits},
\code{frames}, the table \code{terms} (channels or components), \code{frame_bits} from
\code{first_frame} on, the table \code{profile} (bit/s by stretch of time), and the \code{alignment}.
\code{"joint"} adds \code{overlap}, \code{timing}, the 95\% limits \code{low} and \code{high}, and
the fields that \code{\link{summarize_repeats}} lists for it, but for \code{p}. Its \code{bps} is
\code{NA} if the takes are \code{too_short} to tell. Several estimators give a list of results, by name.

\code{pairwise} gives matrices: \code{bps[i, j]} is take \code{i} given take \code{j}, and the
diagonal is \code{NaN}. The table \code{marked} says why any other cell has no value.
}
\seealso{\code{\link{summarize_repeats}}, \code{\link{confidence_interval}}, \code{\link{plot_channels}}}
\examples{
simulation <- simulate_takes(3, duration = 10)
takes <- simulation$takes
simulation$bps
throughput(takes[[1]], takes[[2]], groups = list(first = 1, rest = 2:3))
throughput(takes[[1]], takes[[2]], "all")
pairwise(takes, threads = 2)
}
