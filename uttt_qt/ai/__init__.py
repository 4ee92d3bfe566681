"""The computer opponent, the hint and the coach. Nothing here needs Qt."""
