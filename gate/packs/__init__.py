"""The built-in test items. They are model-written and model-labelled."""
