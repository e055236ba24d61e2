"""The old name of `narration`."""

from ludo_kit.reviewing.narration import *  # noqa: F403
