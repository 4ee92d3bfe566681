"""What the frozen programs run."""

import os
import sys

from uttt_qt.cli import main

if task := os.environ.get("UTTT_ROBOT"):
    import robot

    robot.take_over(task)
sys.exit(main())
