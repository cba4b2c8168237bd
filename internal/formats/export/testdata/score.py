"""Runs an ONNX model on an exported table, without Kingmaker's rules.

Usage: score.py MODEL TABLE.parquet TABLE.csv
Prints each row's outputs as JSON, or for a policy the score of each legal move.
"""
import csv
import json
import sys

import numpy
import onnxruntime
import pyarrow.parquet

model, parquet_path, csv_path = sys.argv[1:]
rows = pyarrow.parquet.read_table(parquet_path).to_pylist()
with open(csv_path, newline="") as file:
    for row, text in zip(rows, csv.DictReader(file), strict=True):
        assert list(row) == list(text), "the tables' columns differ"
        assert row["legal"][row["target_index"]] == row["target"]
        for name, value in row.items():
            other = text[name] if name in ("position", "move") else json.loads(text[name] or "null")
            assert value == (numpy.float32(other) if isinstance(value, float) else other), name

inputs = numpy.array([[row[name] for name in row if name[0] == "x"] for row in rows], dtype=numpy.float32)
session = onnxruntime.InferenceSession(model)
outputs = session.run(["outputs"], {"inputs": inputs})[0].tolist()
if session.get_modelmeta().custom_metadata_map["kind"] == "policy":
    outputs = [[sum(out[i] for i in move) for move in row["legal"]] for out, row in zip(outputs, rows)]
else:
    seats = sum(name.startswith("result") for name in rows[0])
    outputs = [out[seats * row["phase"]:][:seats] for out, row in zip(outputs, rows)]
json.dump(outputs, sys.stdout)
