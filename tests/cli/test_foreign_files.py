"""A kind of file that is not read is named, with a way in."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import zipfile

import numpy as np
import pytest
from scipy.io import savemat

TABLE = b"time_s,x\n0,1\n0.1,2\n"
VALUES = np.arange(6.0).reshape(3, 2)


def written(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def archive(name):
    def write(stream):
        with zipfile.ZipFile(stream, "w") as members:
            members.writestr(name, TABLE)

    return written(write)


FILES = [
    (archive("[Content_Types].xml"), "Excel workbook", "as CSV"),
    (archive("a.csv"), "zip archive", "unpack"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "Excel workbook", "as CSV"),
    (b"\x89HDF\r\n\x1a\n" + bytes(99), "HDF5", "h5py"),
    (written(lambda stream: savemat(stream, {"x": VALUES})), "MAT file", "loadmat"),
    (bytes(512) + b"\x89HDF\r\n\x1a\n" + bytes(99), "HDF5", "h5py"),
    (written(lambda stream: savemat(stream, {"x": VALUES}, format="4")), "MAT file", "loadmat"),
    ('\ufeff<?xml version="1.0"?><take/>'.encode("utf-16-le"), "XML", "export CSV"),
    (written(lambda stream: np.save(stream, VALUES)), "NumPy array", "numpy.load"),
    (written(lambda stream: np.savez(stream, VALUES)), "NumPy archive", "numpy.load"),
    (gzip.compress(TABLE), "gzip", "gunzip"),
    (bz2.compress(TABLE), "bzip2", "bunzip2"),
    (lzma.compress(TABLE), "xz", "unxz"),
    (pickle.dumps(VALUES), "pickle", "load it"),
    (json.dumps({"x": VALUES.tolist()}, indent=1), "JSON", "read_json"),
    (json.dumps(VALUES.tolist(), indent=1), "JSON", "read_json"),
    (json.dumps([1.5, 2, 3, 4, 5], indent=1), "JSON", "read_json"),
    ('\ufeff{"x": 1}\n{"x": 2}\n', "JSON", "read_json"),
    ('\ufeff{\r\n  "x": [1, 2]\r\n}\r\n'.encode("utf-16-le"), "JSON", "read_json"),
    ("\ufeff[[1, 2], [3, 4]]".encode("utf-16-be"), "JSON", "read_json"),
    ("<take>\n<x>1 2</x>\n</take>\n", "XML", "export CSV"),
]


@pytest.mark.parametrize(("content", "kind", "way_in"), FILES, ids=[row[1] for row in FILES])
def test_the_message_names_the_kind(command, save, content, kind, way_in):
    for words in ["info"], ["pointing"]:
        message = command.error(*words, save(content, "take.csv"))
        assert kind in message and way_in in message and "encoding" not in message


@pytest.mark.parametrize("text", ["[1, 2]\n[3, 4]\n", '{"rate": 5}\na,b\n1,2\n3,4\n'])
def test_brackets_do_not_make_a_table_foreign(load, save, text):
    assert load(save(text)).values.tolist() == [[1, 2], [3, 4]]
