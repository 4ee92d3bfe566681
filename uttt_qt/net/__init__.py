"""Games with a friend at another machine. What every kind shares is here, free of Qt."""
