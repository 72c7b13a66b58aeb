import sys

from shisui.cli import main

sys.exit(main(["housing", *sys.argv[1:]]))
