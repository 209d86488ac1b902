\name{read_sequence}
\alias{read_sequence}
\alias{write_sequence}
\title{Read and Write Recordings}
\description{Reads BVH, AMC, C3D, TRC, OpenSim, Motive, Vicon, Qualisys, DeepLabCut and plain tables,
recognised by their content. Writes plain CSV that reads back exactly.}
\usage{
read_sequence(path, rate = NULL, ..., format = NULL, encoding = NULL,
              decimal = NULL, time_unit = NULL, force_rate = NULL,
              skeleton = NULL, positions = NULL, min_confidence = NULL)
write_sequence(x, path)
}
\arguments{
  \item{path}{The file.}
  \item{rate}{Frames per second, for files that do not store it.}
  \item{x}{A take; see \code{\link{as_sequence}}.}
  \item{format}{One of \code{library_info()$formats}, whatever the file looks like.}
  \item{encoding}{Such as \code{"CP1252"}; by default UTF-8.}
  \item{decimal}{\code{"point"} or \code{"comma"}, for tables that leave it open.}
  \item{time_unit}{\code{"ns"}, \code{"us"}, \code{"ms"}, \code{"s"}, \code{"min"}, \code{"h"},
    \code{"d"} or seconds per unit, for a time column that names none.}
  \item{force_rate}{Frames per second that replace the file's own rate and times.}
  \item{skeleton}{The ASF file of an AMC take.}
  \item{positions}{\code{"world"}, \code{"root"} or \code{"body"}, for joint positions from a
    skeleton instead of its angles.}
  \item{min_confidence}{Points with a lower likelihood, score or visibility become gaps.}
  \item{...}{The options below.}
}
\section{Options}{
\describe{
  \item{\code{empty_rows}}{Whether to \code{"refuse"} (the default) or \code{"skip"} rows of empty
    cells in a table without times or frame numbers, or to take each for a \code{"gap"}.}
  \item{\code{ignore_frame_numbers}}{\code{TRUE} takes rows for consecutive frames, whatever their
    numbers.}
  \item{\code{clock}}{Of a table whose channels follow several columns of time that disagree, the one
    to read the channels of, counting those columns from 1.}
  \item{\code{analog}}{\code{TRUE} reads a C3D file's analog channels in place of its points.}
  \item{\code{unwrap}}{\code{FALSE} leaves 360-degree wraps, and flips of quaternions and axes, as they are.}
  \item{\code{keep_pose}}{\code{TRUE} treats a leading calibration pose as movement.}
}
}
\value{A sequence, whose gaps are \code{NaN}. \code{write_sequence} returns the path invisibly.}
\examples{
path <- tempfile(fileext = ".csv")
write_sequence(simulate_takes(duration = 2)$takes[[1]], path)
read_sequence(path)
}
