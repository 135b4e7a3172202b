"""The server for phones and televisions: one more terminal on the saves folder."""

from importlib import import_module

from tableside.engine.skipping import skipping

# uvicorn's own command line would take 1.5 MB.
with skipping(["uvicorn.main"]):
    import_module("uvicorn")
