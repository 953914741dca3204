#!/usr/bin/env python
from boonkeeper.cli import main

if __name__ == "__main__":
    main()
