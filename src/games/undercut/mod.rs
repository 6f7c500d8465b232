//! Undercut and its scoring.
