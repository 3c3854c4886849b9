"""`python -m bot` is `doublets`."""

from bot.cli import main

raise SystemExit(main())
