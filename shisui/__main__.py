import sys

from shisui.cli import main

sys.exit(main())
