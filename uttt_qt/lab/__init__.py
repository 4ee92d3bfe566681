"""Tools for engine work: self-play, training, matches and benchmarks."""
