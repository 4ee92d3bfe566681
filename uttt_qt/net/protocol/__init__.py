"""What two friends tell each other, and how it is sealed. Nothing here needs Qt."""
