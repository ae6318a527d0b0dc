from lrviz.cli.windowed import main

raise SystemExit(main())
