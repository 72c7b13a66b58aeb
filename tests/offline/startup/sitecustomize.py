"""Python imports this at start-up in every process that a test starts, because its folder is on PYTHONPATH."""

import loopback_only

loopback_only.install()
