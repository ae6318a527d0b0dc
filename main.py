"""Starts lrviz from a checkout."""

from lrviz.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
