"""Encode columns as parquet, which takes about as long as playing the hands does.

So each column gets the encoding that is quickest for its kind of values at a fair size, out of
those that every reader knows. Arrays are wrapped by their buffers, since `pyarrow.array` would
import pandas.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

Array = NDArray[Any]
Column = Any  # a pyarrow array

# These repeat a short pattern or are nearly always 0, so a compressor skips through them.
REPETITIVE = {
    *("rotation", "side", "seat", "dealer", "run", "win"),
    *("aces_around", "kings_around", "queens_around", "jacks_around"),
}
COUNTING_UP = {"deal", "game"}


def numbers(values: Array, present: Array | None = None) -> Column:
    """A column of numbers, null wherever they are not `present`."""
    mask = None if present is None else pa.py_buffer(np.packbits(present, bitorder="little"))
    buffers = [mask, pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def words(places: Array, among: Sequence[str]) -> Column:
    """A column of words, by their places in a list. A place of -1 is null."""
    spelt = [word.encode(errors="replace") for word in among]
    ends = pa.py_buffer(np.cumsum([0, *map(len, spelt)], dtype=np.int32))
    names = pa.StringArray.from_buffers(len(spelt), ends, pa.py_buffer(b"".join(spelt)))
    return pa.DictionaryArray.from_arrays(numbers(places, places >= 0), names, safe=False)


def as_parquet(columns: Mapping[str, Column], nullable: Sequence[str] = ()) -> bytes:
    """One file. Only the `nullable` columns pay for marking which rows have a value."""
    schema = pa.schema([(name, column.type, name in nullable) for name, column in columns.items()])
    worded = [name for name, column in columns.items() if pa.types.is_dictionary(column.type)]
    encodings = {
        name: "PLAIN" if name in REPETITIVE else "DELTA_BINARY_PACKED"
        for name in columns
        if name not in worded
    }
    compression = {
        name: "lz4" if name in {*REPETITIVE, *COUNTING_UP, *worded} else "none" for name in columns
    }
    file = pa.BufferOutputStream()
    pq.write_table(
        pa.Table.from_arrays(list(columns.values()), schema=schema),
        file,
        use_dictionary=worded,
        column_encoding=encodings,
        compression=compression,
        write_statistics=False,
        write_batch_size=2**14,
        store_schema=False,  # so that words are read as text, and not as categories
    )
    return bytes(file.getvalue())
