"""The state of the app, and the only code that changes it. It uses QtCore and no widgets."""
