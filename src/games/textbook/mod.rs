//! The normal-form games of every first course.
