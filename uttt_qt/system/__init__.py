"""The machine around the app: folders, bundled files, the command line and other processes."""
