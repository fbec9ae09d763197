"""Load models and answer lists of requests. Importing this package does not import torch."""
