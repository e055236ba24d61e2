"""Files to a `Ruleset`: `files` reads and `overlay` extends, then `build` checks and assembles."""
