"""What the frozen programs run."""

import sys

from uttt_qt.cli import main

sys.exit(main())
