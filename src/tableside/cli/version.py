"""`tableside --version`."""

from argparse import Namespace
from importlib.metadata import version


def run(args: Namespace) -> None:
    print(f"tableside {version('tableside')}")
