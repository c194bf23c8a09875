"""A match as a log of entries, with seals, a fair coin and the audit. Pure."""
