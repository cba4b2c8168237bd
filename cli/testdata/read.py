"""Reads a checkers run with pyarrow, DuckDB and safetensors, and prints its counts."""

import hashlib
import json
import sys

import duckdb
import pyarrow.parquet
import safetensors

START = bytes.fromhex("ff0f0000" "0000f0ff" "00000000" "0000")

run = sys.argv[1]
table = pyarrow.parquet.read_table(f"{run}/games")
rows = table.to_pylist()
assert all(row["position"] == START for row in rows if row["ply"] == 0)
assert all(row["result_0"] + row["result_1"] == 1 and row["seat"] == row["ply"] % 2 for row in rows)
assert all(row["score"] is None for row in rows if not row["bot"].startswith("search"))
assert any(row["score"] is not None for row in rows)

games, count = duckdb.execute(
    "select count(distinct game), count(*) from read_parquet(?) where octet_length(position) = 14",
    [f"{run}/games/*.parquet"],
).fetchone()

with safetensors.safe_open(f"{run}/policy.safetensors", "numpy") as model:
    tensors = [model.get_tensor(f"layer{i}.{part}") for i in (0, 1) for part in ("weight", "bias")]
    assert tensors[2].shape == (128, 32)
    assert hashlib.sha256(b"".join(t.tobytes() for t in tensors)).hexdigest() == model.metadata()["sha256"]

print(json.dumps({
    "pyarrow": {"games": len({row["game"] for row in rows}), "rows": len(rows)},
    "duckdb": {"games": games, "rows": count},
}))
