"""What is open in a window, and the long jobs that it runs. It uses QtCore and no widgets."""
