"""The computer opponent: its search, its network, its levels, and UGI. It needs no Qt."""
