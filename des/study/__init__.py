"""Playing fights: one, or many with honest error bars."""
