"""The old name of `builders`."""

from ludo_kit.bots.lumi.builders import new_trained_appraiser, new_tree

__all__ = ["new_trained_appraiser", "new_tree"]
