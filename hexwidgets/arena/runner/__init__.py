"""Runs each bot in a process of its own, within limits on time and memory."""
