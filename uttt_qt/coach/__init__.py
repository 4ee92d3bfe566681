"""The hint, the review and their reasons, in codes and in words. Nothing here needs Qt."""
