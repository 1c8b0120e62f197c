#!/usr/bin/env python
from salient.cli import main

if __name__ == "__main__":
    main()
