//! Questions about games of any number of players.
