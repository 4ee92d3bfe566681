"""The windows that open in front of the main one."""
