from uttt_qt.cli import main

raise SystemExit(main())
