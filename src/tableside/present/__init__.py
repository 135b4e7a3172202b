"""What a player sees and can do now, as data with no widths, colours or keys."""
