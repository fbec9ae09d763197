"""Publish a report as one MLflow run. Importing this package does not import mlflow."""

from gate.outputs.mlflow.options import Published, RunOptions
from gate.outputs.mlflow.run import publish

__all__ = ["Published", "RunOptions", "publish"]
