"""What every screen is made of: widgets, theme and art."""
