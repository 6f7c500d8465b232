//! Sequential bargaining.
