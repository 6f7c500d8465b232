//! Named impartial games.
