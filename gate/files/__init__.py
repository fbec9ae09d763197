"""Read files as people save them, and write files so that none is ever half there."""
