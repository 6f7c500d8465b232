//! Named bargaining games.
