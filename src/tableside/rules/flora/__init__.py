"""Add-on `flora`: patches of vegetation that may turn out to be hostile."""

from tableside.rules.flora import fungi, mantrap, patches, rescue, spikers, spores, vine
from tableside.rules.flora.base import RULES

__all__ = ["RULES", "fungi", "mantrap", "patches", "rescue", "spikers", "spores", "vine"]
