"""Writes the made-up files of this folder with pyarrow, pandas, polars, fastparquet and the duckdb command.

Every file under same/ holds the rows of same.jsonl.gz. What the others hold is spelt out in the tests.
"""

import datetime as dt
import gzip
import json
import os
import subprocess
import uuid
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(os.path.dirname(os.path.abspath(__file__)))
os.makedirs("same", exist_ok=True)


def row(i):
    checks = [{"id": f"c{j}", "passed": (i + j) % 3 > 0} for j in range(i % 4)]
    return {
        "task": f"task-{i // 3}-é" if i % 17 else None,
        "passed": None if i % 13 == 0 else i % 3 == 0,
        "rep": i % 5 - 2,
        "tokens": None if 280 < i < 550 else (i % 9) ** 15 - 1000,
        "score": None if i % 7 == 0 else i % 40 / 8,
        "usage": None if i % 11 == 0 else {"input": i, "cache": {"read": None if i % 2 else i % 6}},
        "checks": None if i % 10 == 9 else checks,
        "grid": [[j, None] if j else [] for j in range(i % 3)],
    }


rows = [row(i) for i in range(600)]
with gzip.GzipFile("same.jsonl.gz", "wb", mtime=0) as out:
    out.writelines((json.dumps(r, ensure_ascii=False) + "\n").encode() for r in rows)
table = pa.Table.from_pylist(rows)


def arrow(name, **settings):
    pq.write_table(table, f"same/{name}.parquet", store_schema=False, write_statistics=False, **settings)


for codec in ["none", "snappy", "gzip", "brotli", "zstd", "lz4"]:
    arrow(codec, compression=codec)
arrow("groups", row_group_size=130, write_page_checksum=True)
arrow("plain-v2", use_dictionary=False, data_page_version="2.0", compression="zstd", max_rows_per_page=170)
arrow("dictionary-overflows", dictionary_pagesize_limit=200, write_batch_size=50, version="1.0")
whole = ["rep", "tokens", "usage.input", "grid.list.element.list.element"]
arrow("delta", use_dictionary=False, column_encoding={
    "task": "DELTA_BYTE_ARRAY", "checks.list.element.id": "DELTA_LENGTH_BYTE_ARRAY", "passed": "RLE",
    **dict.fromkeys(whole, "DELTA_BINARY_PACKED")})
arrow("split", use_dictionary=False, column_encoding=dict.fromkeys(["score", "rep", "tokens"], "BYTE_STREAM_SPLIT"))
table.to_pandas(types_mapper=pd.ArrowDtype).to_parquet("same/pandas.parquet")
pl.from_arrow(table).write_parquet("same/polars.parquet")
for version in ["v1", "v2"]:
    query = f"COPY (FROM 'same/none.parquet') TO 'same/duckdb-{version}.parquet' (PARQUET_VERSION {version})"
    subprocess.run(["duckdb", "-c", query], check=True)

moment = dt.datetime(2026, 3, 1, 12, 30, 5, 250000)
before = dt.datetime(1969, 12, 31, 23, 59, 59, 500000)
pq.write_table(pa.table({
    "int8": pa.array([-128, 127], pa.int8()),
    "uint32": pa.array([2**32 - 1, 1], pa.uint32()),
    "uint64": pa.array([2**64 - 1, 2], pa.uint64()),
    "int64": pa.array([2**53 + 1, 2**53 - 1]),
    "double": pa.array([1e18, float("nan")]),
    "float": pa.array([0.1, float("inf")], pa.float32()),
    "half": pa.array(np.array([0.1, -65504], np.float16)),
    "decimal": pa.array([Decimal("-0.05"), Decimal("12.00")], pa.decimal128(9, 2)),
    "wide": pa.array([Decimal("-1.5"), Decimal("123456789012345678901234567890")], pa.decimal256(60, 18)),
    "date": pa.array([moment.date(), before.date()]),
    "millis": pa.array([moment, before], pa.timestamp("ms", "UTC")),
    "nanos": pa.array([1772368205000000001, None], pa.timestamp("ns")),
    "clock": pa.array([moment.time(), dt.time()]),
    "uuid": pa.array([uuid.UUID("123e4567-e89b-12d3-a456-426614174000").bytes, None], pa.uuid()),
    "binary": pa.array([b"text", b"\xff\x00"]),
    "json": pa.array(['{"a":\n[1, 2]}', "{torn"], pa.json_()),
    "nothing": pa.nulls(2),
    "map": pa.array([[("a", 1), ("b c", None)], []], pa.map_(pa.string(), pa.int32())),
    "byNumber": pa.array([[(1, [0.1])], None], pa.map_(pa.int32(), pa.list_(pa.float32()))),
    "dotted.name": ["a", ""],
}), "types.parquet", store_schema=False, write_statistics=False)
pq.write_table(pa.table({"int96": [moment, before], "decimal": [Decimal("-0.05"), Decimal("12.00")]}), "spark.parquet",
               use_deprecated_int96_timestamps=True, store_decimal_as_integer=True, store_schema=False)
subprocess.run(["duckdb", "-c", """
    COPY (SELECT INTERVAL '1 day 90.5 seconds' AS took, 0.25::DECIMAL(4, 3) AS share, 'b'::ENUM('a', 'b') AS grade,
        {'a': 1}::VARIANT AS anything) TO 'duckdb.parquet'"""], check=True)

pd.set_option("future.infer_string", False)  # for fastparquet
frame = pd.DataFrame({"score": [0.5, np.nan, 1], "model": pd.Categorical(["a", "b", None])})
frame.iloc[[0, 2, 1]].to_parquet("pandas-unnamed.parquet")
frame.set_axis(pd.RangeIndex(10, 16, 2, name="task")).to_parquet("pandas-range.parquet")
frame.set_axis(pd.Index(["x", "y", "z"], name="task")).to_parquet("pandas-named.parquet")
frame.to_parquet("fastparquet.parquet", engine="fastparquet")

# One row group that is large enough to be cut, with pages that end at other rows than its parts.
count = 300_001
pq.write_table(pa.table({"row": range(1, count + 1), "even": [True, None] * (count // 2) + [True]}), "long.parquet",
               use_dictionary=False, column_encoding={"row": "DELTA_BINARY_PACKED"}, compression="zstd",
               max_rows_per_page=70_001, store_schema=False)

# Each hides a made-up key from a search of its bytes.
os.makedirs("secrets", exist_ok=True)
key = "sk-" + "ant-api03-" + "Zq7Lm2Xv9Rt4Kp8Wn3Yb6Hd1Fs5Gj0Ce"
filler = "the tests pass. " * 20
for name, hiding in {
    "row": pa.table({"turns": [[], [{"text": f"{filler}\n{key} {filler}"}]]}),
    "dictionary": pa.table({"note": pa.DictionaryArray.from_arrays([0], [filler, key])}),
    "binary": pa.table({"pickle": [b"\x80\x04\x00\x00\x00\x00" + f"{key} {filler}".encode()]}),
    "gzip": pa.table({"log": [gzip.compress(f"{key} {filler}".encode(), mtime=0)]}),
    "note": pa.table([[1]], pa.schema([pa.field("x", pa.int64(), metadata={"source": f"run with {key} "})])),
}.items():
    pq.write_table(hiding, f"secrets/{name}.parquet", compression="brotli", write_statistics=False,
                   use_dictionary=name == "dictionary")
    with open(f"secrets/{name}.parquet", "rb") as written:
        assert key.encode() not in written.read(), name
